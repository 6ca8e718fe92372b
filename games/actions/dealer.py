"""Deals each daily shortly before it opens, so that nobody waits for the solver at midnight.

This only saves time: without it, the day's first request deals.
"""

import datetime as dt
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection
from django.utils import timezone

from accounts.refusals import Refusal
from games import solving
from games.actions import dailies

logger = logging.getLogger(__name__)

AHEAD = dt.timedelta(minutes=30)
_INTERVAL_S = 60


def deal_ahead(now: dt.datetime) -> None:
    dailies.today(now)
    dailies.today(now + AHEAD)


@contextmanager
def dealing() -> Iterator[None]:
    stopping = threading.Event()
    threading.Thread(target=_keep_dealing, args=[stopping], name="dealer", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        solving.stop()


def _keep_dealing(stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            deal_ahead(timezone.now())
        except (Refusal, Error) as error:
            if not stopping.is_set():
                logger.warning("The next daily could not be dealt ahead: %s", error)
        finally:
            connection.close()
        stopping.wait(_INTERVAL_S)
