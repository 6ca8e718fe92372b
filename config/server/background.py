"""A server's periodic jobs: its heartbeat, upkeep, and work too slow for a request."""

import datetime as dt
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import connection
from django.utils import timezone

from accounts import erasing
from accounts.models import Player, RemovedName
from config.server import crew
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
_OWN_JOBS: dict[str, tuple[float, _Job]] = {
    "heartbeat": (outages.BEAT_S, _beat),
    "spare deals": (1, lambda _: deals.top_up()),
}
"""The jobs that every process runs for itself, with their intervals in seconds."""
_SHARED_JOBS: dict[str, tuple[float, _Job]] = {
    "erasing": (60, lambda _: erasing.tidy(_PERSONAL)),
    "dealing": (60, dailies.deal_ahead),
    "puzzle mining": (30, supply.top_up),
    "tracing": (60, copies.trace_ahead),
    "settling": (1, settling.catch_up),
    "events": (1, schedule.advance_all),
    "event deals": (1, schedule.deal_next),
    "scoring": (2, lambda _: scoring.catch_up()),
    "pruning": (3600, lambda now: pruning.prune(now, limit=2000)),
}
"""The jobs that only the leader runs, where there are several workers."""


@contextmanager
def working_in_background(on_lead: Callable[[], None]) -> Iterator[None]:
    """`on_lead` is called when this process takes on the shared jobs."""
    stopping = threading.Event()
    # Beat first, so that time limits are extended for an outage before any job enforces them.
    _run("heartbeat", _beat, stopping)
    _start(_OWN_JOBS, stopping)
    if workers := crew.joined:
        workers.report()
        _start({"reporting": (1, lambda _: workers.report())}, stopping)
        threading.Thread(
            target=_lead_in_turn, args=[workers, on_lead, stopping], daemon=True
        ).start()
    else:
        _lead(on_lead, stopping)
    try:
        yield
    finally:
        stopping.set()
        solving.stop()


def _lead_in_turn(
    workers: crew.Crew, on_lead: Callable[[], None], stopping: threading.Event
) -> None:
    while not workers.try_to_lead():
        if stopping.wait(1):
            return
    _lead(on_lead, stopping)


def _lead(on_lead: Callable[[], None], stopping: threading.Event) -> None:
    def deal_past_if_new(_: dt.datetime) -> None:
        if not DailyDeal.objects.exists():
            once = "past deals", dailies.deal_past, stopping
            threading.Thread(target=_run, args=once, daemon=True).start()

    _run("past deals", deal_past_if_new, stopping)
    _start(_SHARED_JOBS, stopping)
    _run("metrics", lambda _: on_lead(), stopping)


def _start(jobs: dict[str, tuple[float, _Job]], stopping: threading.Event) -> None:
    for name, (interval_s, job) in jobs.items():
        repeat = partial(_repeat, name, job, stopping, interval_s)
        threading.Thread(target=repeat, name=name, daemon=True).start()


def _repeat(name: str, job: _Job, stopping: threading.Event, interval_s: float) -> None:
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
