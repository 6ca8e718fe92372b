"""Best-first search with short randomised restarts."""

import random
from heapq import heappop, heappush
from itertools import count
from typing import Literal, NamedTuple, TypeAlias

from games.solver.layouts import (
    Fits,
    Layout,
    Step,
    after,
    identity,
    is_cleared,
    spelled,
    steps,
)
from games.solver.reach import dead_end
from games.solver.targets import shortage

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]
_Path: TypeAlias = "tuple[Layout, Step, _Path] | None"

_SHORT_TRY = 300
_COST_OF_COUNTING = 20
"""What a call of `shortage` takes from the budget, in positions."""


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[str, ...]
    """A winning line, or nothing."""
    positions: int
    """How much of the budget was spent."""


def search(fits: Fits, start: Layout, budget: int, seed: int = 0) -> Solution:
    """Most wins come from a lucky short try, but a proof of loss needs one that runs to its end.

    So a third of the budget goes on tries of mixed lengths, and the rest on one long one.
    """
    chance = random.Random(seed)
    spent = 0
    for number in count(1):
        left = budget - spent
        limit = left if spent >= budget // 3 else min(left, _SHORT_TRY * (number & -number))
        verdict, moves, positions = _try(fits, start, limit, chance, counts=limit > _SHORT_TRY)
        spent += positions
        if verdict != "unknown" or spent >= budget:
            break
    return Solution(verdict, moves, spent)


def _try(fits: Fits, start: Layout, limit: int, chance: random.Random, *, counts: bool) -> Solution:
    """Only repeats and proved dead ends are skipped, so running out of positions is a proof."""
    seen = set()
    counted = set()
    spent = 0
    queue: list[tuple[float, Layout, Step | None, _Path]] = [(0, start, None, None)]
    noise = chance.random
    while queue:
        _, layout, step, path = heappop(queue)
        if step:
            layout, path = after(fits, layout, step), (layout, step, path)
        if (key := identity(layout)) in seen:
            continue
        if spent >= limit:
            return Solution("unknown", (), spent)
        spent += 1
        seen.add(key)
        if is_cleared(layout):
            return Solution("winnable", _line(path), spent)
        if dead_end(fits, layout):
            continue
        piles, _, foundations, face_down, astray = layout
        # Counting is dear, and seldom tells apart positions with the same work left to do.
        if counts and (astray, face_down) not in counted:
            spent += _COST_OF_COUNTING
            if shortage(fits, layout) is not None:
                continue
            counted.add((astray, face_down))
        left = astray.bit_count() + face_down.bit_count() - len(foundations) * 0.1
        for step in steps(fits, layout):
            card = step[0]
            if (at := piles.find(card)) >= 0:
                gain = (astray >> card & 1) + (face_down >> piles[at - 1] & 1)
            else:
                # Taking an Ace back leaves the twelve cards under it to be fetched too.
                gain = 1 if astray >> card & 1 else -12
            heappush(queue, (left - gain + noise() * 0.9, layout, step, path))
    return Solution("unwinnable", (), spent)


def _line(path: _Path) -> tuple[str, ...]:
    moves = []
    while path:
        layout, step, path = path
        moves.append(spelled(layout, step))
    return tuple(reversed(moves))
