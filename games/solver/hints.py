"""A winning line from a game's position, or the number of undos to reach a winnable one."""

from typing import NamedTuple

from games.engine import Record, State
from games.solver.search import Verdict
from games.solver.shortest import shortened
from games.solver.timeline import Timeline, standing
from games.solver.verdicts import solve_in_steps

_BUDGET = 30_000
_EFFORT = 2


class Advice(NamedTuple):
    verdict: Verdict
    line: tuple[str, ...] = ()
    undos: int | None = None
    """The number of undos back to the last position that is proved winnable."""
    is_hopeless: bool = False
    """Whether the deal itself can't be won."""


def advise(record: Record) -> Advice:
    state = record.trail()[-1]
    verdict, line, _ = solve_in_steps(record.rules, state.position)
    if verdict == "winnable":
        return Advice(verdict, shortened(record.rules, state.position, line, _EFFORT).moves)
    return _way_back(record, state, verdict)


def warn(record: Record) -> Advice:
    """Like `advise`, but with no winning line."""
    state = record.trail()[-1]
    verdict = solve_in_steps(record.rules, state.position)[0]
    return Advice(verdict) if verdict == "winnable" else _way_back(record, state, verdict)


def _way_back(record: Record, state: State, verdict: Verdict) -> Advice:
    timeline = Timeline(record.rules, _BUDGET)
    timeline.settle(state.before or state)
    earlier = [timeline.verdict(each) for each in reversed(standing(state)[:-1])]
    if "unwinnable" in earlier:
        verdict = "unwinnable"
    undos = earlier.index("winnable") + 1 if "winnable" in earlier else None
    return Advice(verdict, (), undos, [verdict, *earlier][-1] == "unwinnable")
