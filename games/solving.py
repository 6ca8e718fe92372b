"""This server's solver processes. They start when they are first needed."""

import multiprocessing
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest

from core import lanes, limits
from core.refusals import Refusal
from games import metrics
from games.solver.pool import Busy, Pool

SOLVE_RATE = limits.Rate("solve", "600/10 minutes")  # per player
SOLVE_FROM_RATE = limits.Rate("solve_from", "6000/10 minutes")  # per address

T = TypeVar("T")

DEADLINE_S = 30

pool = Pool(settings.SOLVER_PROCESSES, DEADLINE_S)


def spend(request: HttpRequest) -> None:
    """Charges the player's rate limit first, so a refusal doesn't use up the address's quota."""
    if request.user.is_authenticated:
        SOLVE_RATE.spend(request.user.public_id)
    SOLVE_FROM_RATE.spend(limits.address_of(request))


def ask(work: Callable[..., T], *args: Any, queue_anyway: bool = False) -> T:
    lanes.step_aside()
    try:
        with metrics.SOLVING.track_inprogress(), metrics.SOLVED.time():
            return (pool.run_anyway if queue_anyway else pool.run)(work, *args)
    except Busy:
        metrics.SOLVER_BUSY.inc()
        raise Refusal(503, "busy", "The solver is busy. Try again in a moment.") from None


def stop() -> None:
    """Abandons running work, so that the server can exit at once."""
    pool.close()
    for worker in multiprocessing.active_children():
        worker.terminate()
