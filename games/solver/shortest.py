"""The shortest win from a position, and whether it is proved so."""

import random
from heapq import heappop, heappush
from itertools import cycle, islice
from typing import NamedTuple

from games.engine import Position, RuleSet
from games.engine.cards import Cards
from games.solver.bounds import Budget, due, extras, work_left
from games.solver.layouts import (
    DEAL,
    FOUNDATION,
    RUN,
    Fits,
    Identity,
    Layout,
    Step,
    after,
    fits_of,
    identity,
    is_cleared,
    layout_of,
    spelled_line,
    steps,
    stock_of,
)
from games.solver.pairings import paired_win
from games.solver.verdicts import replay, solve_in_steps

PAR_EFFORT = 8
_MOST_SPARE = 5
"""The bounds ignore taking runs back, which wastes at least 13 moves, so keep this lower."""
_PAIRINGS = 1200
_POSITIONS = 150
_BUDGET = 3_000
"""Like `_POSITIONS`, this is multiplied by the effort."""


class Line(NamedTuple):
    moves: tuple[str, ...]
    is_shortest: bool


def par_line(rules: RuleSet, deal: Cards) -> Line:
    """The shortest win found from the deal. It has no moves if no win is found."""
    position = Position.dealt(rules, deal)
    known = solve_in_steps(rules, position).moves
    return shortened(rules, position, known, PAR_EFFORT) if known else Line((), False)


def par(rules: RuleSet, deal: Cards) -> int | None:
    return len(par_line(rules, deal).moves) or None


def shortened(
    rules: RuleSet,
    position: Position,
    known: tuple[str, ...],
    effort: int,
    shared: Budget | None = None,
) -> Line:
    """Iterative deepening: allows zero spare moves, then one, up to the known line's length."""
    budget = Budget(effort * _BUDGET)
    line = _shortened(rules, position, known, effort, budget)
    if shared:
        shared.left -= effort * _BUDGET - budget.left
    return line


def _shortened(
    rules: RuleSet, position: Position, known: tuple[str, ...], effort: int, budget: Budget
) -> Line:
    fits, chance = fits_of(rules), random.Random(0)
    layout = layout_of(fits, position)
    is_proved = True
    for spare in range(len(known) - work_left(fits, layout)):
        if spare > _MOST_SPARE or budget.left <= 0:
            return Line(known, False)
        if not (sets := list(islice(extras(fits, layout, spare, budget), effort))):
            continue
        line = _paired(fits, layout, list(islice(cycle(sets), effort)), chance)
        if line is None:
            budget.left -= effort * _PAIRINGS // 4
            line, is_exhausted = _searched(fits, layout, spare, effort * _POSITIONS, budget)
            is_proved &= line is not None or is_exhausted
        if line is not None:
            moves = spelled_line(fits, layout, line)
            replay(rules, position, moves)
            return Line(moves, is_proved)
    return Line(known, is_proved)


def _paired(
    fits: Fits, layout: Layout, sets: list[int], chance: random.Random
) -> list[Step] | None:
    if stock_of(layout) or any(len(run) < RUN for run in layout.foundations):
        return None
    wins = (paired_win(fits, layout, due(layout) | each, _PAIRINGS, chance) for each in sets)
    return next(filter(None, wins), None)


def _searched(
    fits: Fits, start: Layout, spare: int, limit: int, budget: Budget
) -> tuple[list[Step] | None, bool]:
    """A win with at most `spare` extra moves, and whether the search proved that none exists."""
    most, chance = work_left(fits, start) + spare, random.Random(0)
    reached: dict[Identity, int] = {}
    queue: list[tuple[float, Layout, tuple[Step, ...]]] = [(0, start, ())]
    while queue:
        _, layout, line = heappop(queue)
        if line:
            layout = after(fits, layout, line[-1])
        work = work_left(fits, layout)
        spare = most - len(line) - work
        if spare < 0 or reached.get(key := identity(layout), most + 1) <= len(line):
            continue
        if is_cleared(layout):
            return list(line), False
        if (limit := limit - 1) < 0 or budget.left <= 0:
            return None, False
        reached[key] = len(line)
        if next(extras(fits, layout, spare, budget), None) is None:
            continue
        cards = due(layout)
        for step in steps(fits, layout):
            gain = step == DEAL or step[1] == FOUNDATION or cards >> step[0] & 1
            if gain or spare:
                heappush(queue, (work - gain + chance.random() * 0.9, layout, (*line, step)))
    return None, True
