"""Best-first search with short randomised restarts."""

import random
from collections import Counter
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from games.solver import orders
from games.solver.layouts import (
    Fits,
    Layout,
    Step,
    after,
    identity,
    is_cleared,
    spelled_line,
    steps,
    stock_of,
)
from games.solver.playouts import COST, quick_win
from games.solver.reach import dead_end
from games.solver.stocks import Moment, moments
from games.solver.targets import runs_short, shortage

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
_Path: TypeAlias = "tuple[Step, _Path] | None"

_SHORT_TRY = 300
_GLANCE, _LONGER = 20, 8
_COST_OF_COUNTING = 20
"""The cost of a `shortage` call to the budget, in positions."""
_BOREDOM = 0.15
"""A position's priority penalty for each earlier position that had the same work left."""


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[str, ...]
    """A winning line, or nothing."""
    positions: int
    """How much of the budget was spent."""


class Found(NamedTuple):
    verdict: Verdict
    line: tuple[Step, ...]
    positions: int


def search(fits: Fits, start: Layout, budget: int, seed: int = 0) -> Solution:
    verdict, line, positions = find(fits, start, budget, seed)
    return Solution(verdict, spelled_line(fits, start, line), positions)


def find(fits: Fits, start: Layout, budget: int, seed: int = 0) -> Found:
    """Most wins come from a lucky short try, but a proof of loss needs an exhaustive one.

    So a third of the budget goes on tries of mixed lengths, and the rest on one long try.
    """
    spent, stock = 0, stock_of(start)
    if orders.applies(fits, start):
        if dead_end(fits, start):
            return Found("unwinnable", (), 1)
        limit = budget // 4 if stock else budget * 3 // 4
        win, spent = orders.ordered_win(fits, start, limit)
        if win is None and spent <= limit:
            return Found("unwinnable", (), spent)
        if win is not None and not stock:
            return Found("winnable", tuple(win), spent)
    chance = random.Random(seed)
    if stock:
        return _try_moments(fits, moments(fits, start, chance), spent, budget)
    for_the_last = (budget - spent) * 2 // 3
    for number in count(1):
        left = budget - spent
        limit = left if left <= for_the_last else min(left, _SHORT_TRY * (number & -number))
        verdict, line, positions = _try(fits, start, limit, chance)
        spent += positions
        if verdict != "unknown" or spent >= budget:
            break
    return Found(verdict, line, spent)


def _try_moments(fits: Fits, doubtful: Iterable[Moment], spent: int, budget: int) -> Found:
    """Searches each moment to deal the stock briefly before searching any for longer."""
    limit = _GLANCE
    while doubtful:
        left = []
        for moment in doubtful:
            if spent >= budget:
                return Found("unknown", (), spent)
            # If cards have a choice of targets, the first limit is too low to find a win.
            if limit == _GLANCE and not orders.applies(fits, moment.layout):
                spent += COST
                if line := quick_win(fits, moment.layout):
                    return Found("winnable", moment.line + line, spent)
            verdict, line, positions = find(fits, moment.layout, min(limit, budget - spent))
            spent += positions + 1
            if verdict == "winnable":
                return Found(verdict, moment.line + line, spent)
            if verdict == "unknown":
                left.append(moment)
        doubtful, limit = left, limit * _LONGER
    return Found("unwinnable", (), spent)


def _try(fits: Fits, start: Layout, limit: int, chance: random.Random) -> Found:
    """One best-first search. It skips only repeats and dead ends, so exhaustion proves a loss."""
    counts = limit > _SHORT_TRY
    seen = set()
    visits: Counter[tuple[int, int]] = Counter()
    spent = 0
    queue: list[tuple[float, Layout, _Path]] = [(0, start, None)]
    noise = chance.random
    while queue:
        _, layout, path = heappop(queue)
        if path:
            layout = after(fits, layout, path[0])
        if (key := identity(layout)) in seen:
            continue
        if spent >= limit:
            return Found("unknown", (), spent)
        spent += 1
        seen.add(key)
        if is_cleared(layout):
            return Found("winnable", _line(path), spent)
        if dead_end(fits, layout):
            continue
        piles, _, foundations, face_down, astray = layout
        earlier = visits[astray, face_down]
        # Counting is slow, and seldom distinguishes positions with the same work left.
        if counts and not earlier:
            spent += _COST_OF_COUNTING
            if shortage(fits, layout) is not None:
                continue
            is_short, ways = runs_short(fits, layout, limit - spent)
            spent += ways
            if is_short:
                continue
        visits[astray, face_down] += 1
        left = astray.bit_count() + face_down.bit_count() - len(foundations) * 0.1
        left += earlier * _BOREDOM
        for step in steps(fits, layout):
            card = step[0]
            if (at := piles.find(card)) >= 0:
                gain = (astray >> card & 1) + (face_down >> piles[at - 1] & 1)
            else:
                # Taking an Ace back means that the twelve cards under it must come back too.
                gain = 1 if astray >> card & 1 else -12
            heappush(queue, (left - gain + noise() * 0.9, layout, (step, path)))
    return Found("unwinnable", (), spent)


def _line(path: _Path) -> tuple[Step, ...]:
    line = []
    while path:
        step, path = path
        line.append(step)
    return tuple(reversed(line))
