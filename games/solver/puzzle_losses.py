"""The moves of a game that gave up its win."""

from itertools import pairwise

from games.engine import Record
from games.solver.timeline import Timeline

_BUDGET = 100_000


def mistakes(record: Record) -> tuple[int, ...]:
    """The entries, counted from 1, that led from a proved win to a proved loss."""
    trail, timeline = record.trail(), Timeline(record.rules, _BUDGET)
    for state in reversed(trail):
        timeline.settle(state)
    return tuple(
        seq
        for seq, pair in enumerate(pairwise(map(timeline.verdict, trail)), start=1)
        if pair == ("winnable", "unwinnable")
    )
