"""A server's periodic jobs: its heartbeat, upkeep, and work too slow for a request."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone

from accounts import erasing
from accounts.models import Player, RemovedName
from config.upkeep import pruning
from core.refusals import Refusal
from friends.events import schedule
from games import outages, solving, supervision
from games.actions import dailies, deals
from games.live.hub import LIMITS, announce
from games.live.runtime import STORAGE_DOWN
from games.models import DailyDeal
from games.puzzles import supply
from games.supervision import supervised
from leaderboards import settling
from leaderboards.screening import copies
from leaderboards.standings import scoring
from moderation.models import Decision, Feedback, Report

logger = logging.getLogger(__name__)


def _beat(_: dt.datetime) -> None:
    try:
        outages.beat(on_return=lambda: announce(LIMITS, 0))
    except STORAGE_DOWN:
        supervision.note_write("heartbeat", worked=False)
        raise
    supervision.note_write("heartbeat", worked=True)


_PERSONAL = (Player, RemovedName, Report, Decision, Feedback)
"""The tables that hold players' names and text that they wrote."""
_Job = Callable[[dt.datetime], object]
_JOBS: dict[str, tuple[float, _Job]] = {
    "heartbeat": (outages.BEAT_S, _beat),
    "erasing": (60, lambda _: erasing.tidy(_PERSONAL)),
    "dealing": (60, dailies.deal_ahead),
    "spare deals": (1, lambda _: deals.top_up()),
    "puzzle mining": (30, supply.top_up),
    "tracing": (60, copies.trace_ahead),
    "settling": (1, settling.catch_up),
    "events": (1, schedule.advance_all),
    "event deals": (1, schedule.deal_next),
    "scoring": (5, lambda _: scoring.catch_up()),
    "pruning": (3600, lambda now: pruning.prune(now, limit=2000)),
}


@contextmanager
def working_in_background() -> Iterator[None]:
    stopping = threading.Event()
    # Beat first, so that time limits are extended for an outage before any job enforces them.
    _run("heartbeat", _beat, stopping)
    if not DailyDeal.objects.exists():
        once = "past deals", dailies.deal_past, stopping
        threading.Thread(target=_run, args=once, daemon=True).start()
    connection.close()
    for name in _JOBS:
        threading.Thread(target=_repeat, args=[name, stopping], name=name, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        solving.stop()


def _repeat(name: str, stopping: threading.Event) -> None:
    interval_s, job = _JOBS[name]
    while not stopping.is_set():
        _run(name, job, stopping, interval_s)
        stopping.wait(interval_s)


def _run(name: str, job: _Job, stopping: threading.Event, interval_s: float = 0) -> None:
    with supervised(name, interval_s):
        try:
            job(timezone.now())
        except (Refusal, *STORAGE_DOWN) as error:
            if not stopping.is_set():
                logger.warning("The %s must wait: %s", name, error)
        finally:
            connection.close()
