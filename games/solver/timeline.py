"""Verdicts on all the positions of a game, from as few searches as possible.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So along
any line of standing moves, one bisection settles nearly everything.
"""

from itertools import pairwise

from games.engine import Position, Record, RuleSet, State
from games.engine.moves import RESTART, UNDO
from games.solver.search import Verdict
from games.solver.verdicts import QUICK, THOROUGH, solve

_LIMITS = (200, QUICK, THOROUGH)


def standing(state: State) -> list[State]:
    """The states that undo would lead through, from the deal up to this one."""
    line = [state]
    while before := line[-1].before:
        line.append(before)
    return line[::-1]


def verdicts_of(record: Record, trail: list[State], budget: int) -> tuple[Verdict, ...]:
    timeline = Timeline(record.rules, budget)
    # A line ends where the player undid or restarted. The latest lines get the budget first.
    ends = [
        trail[seq]
        for seq, (move, following) in enumerate(pairwise(record.moves), start=1)
        if following in (UNDO, RESTART) and move not in (UNDO, RESTART)
    ]
    # Search every line briefly before searching any deeply.
    for limit in _LIMITS:
        for state in [trail[-1], *reversed(ends)]:
            timeline.settle(state, limit)
    return tuple(map(timeline.verdict, trail))


class Timeline:
    def __init__(self, rules: RuleSet, budget: int) -> None:
        self._rules = rules
        self._budget = budget
        self._verdicts: dict[Position, Verdict] = {}
        self._searched: dict[Position, int] = {}

    def verdict(self, state: State) -> Verdict:
        return self._verdicts.get(state.position, "unknown")

    def settle(self, state: State, most: int = THOROUGH) -> None:
        """Decides as many positions as the budget allows on the line that led to this state."""
        line = [each.position for each in standing(state)]
        # Try small limits first, since an easy neighbour often settles a hard position.
        for limit in _LIMITS[: _LIMITS.index(most) + 1]:
            while (undecided := self._spread(line, limit)) and self._budget > 0:
                # The end comes first, since most lines are won or winnable throughout.
                position = line[-1] if line[-1] in undecided else undecided[len(undecided) // 2]
                verdict, _, spent = solve(self._rules, position, min(limit, self._budget))
                self._budget -= spent
                self._searched[position] = limit
                if verdict != "unknown":
                    self._verdicts[position] = verdict

    def _spread(self, line: list[Position], limit: int) -> list[Position]:
        """Propagates known verdicts along the line, and returns the positions left to search."""
        known = [self._verdicts.get(position) for position in line]
        start = len(known) - known[::-1].index("winnable") if "winnable" in known else 0
        end = known.index("unwinnable") if "unwinnable" in known else len(known)
        for index, position in enumerate(line):
            if known[index] is None and not start <= index < end:
                self._verdicts[position] = "winnable" if index < start else "unwinnable"
        return [each for each in line[start:end] if self._searched.get(each, 0) < limit]
