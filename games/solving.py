"""This server's solver processes. They start when they are first needed."""

import multiprocessing
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings

from accounts import lanes
from accounts.refusals import Refusal
from games import metrics
from games.solver.pool import Busy, Pool

T = TypeVar("T")

DEADLINE_S = 30

pool = Pool(settings.SOLVER_PROCESSES, DEADLINE_S)


def ask(work: Callable[..., T], *args: Any, queue_anyway: bool = False) -> T:
    lanes.step_aside()
    try:
        with metrics.SOLVING.track_inprogress(), metrics.SOLVED.time():
            return (pool.run_anyway if queue_anyway else pool.run)(work, *args)
    except Busy:
        metrics.SOLVER_BUSY.inc()
        raise Refusal(503, "busy", "The solver is busy. Try again in a moment.") from None


def stop() -> None:
    """Drops the work in hand, so that the server can exit at once."""
    pool.close()
    for worker in multiprocessing.active_children():
        worker.terminate()
