"""Samples the possible orders of the cards that a player has not seen, and solves each."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations
from math import ceil, factorial

from games.engine import Position, RuleSet, State
from games.engine.cards import Card
from games.solver.layouts import Layout, Step, after, fits_of, layout_of
from games.solver.playouts import COST, quick_win
from games.solver.reach import dead_end
from games.solver.search import Found, find

_SAMPLES = 18
_ALL_UP_TO = 24
_BUDGET = 12_000
"""The budget for one position, shared among all its samples."""
_LEAST_BUDGET = 100


def unseen_along(trail: Iterable[State]) -> Iterator[frozenset[Card]]:
    """The unseen cards at each state. A card that undo turned face down again counts as seen."""
    unseen = None
    for state in trail:
        hidden = frozenset(state.position.hidden_cards())
        unseen = hidden if unseen is None else unseen & hidden
        yield unseen


@cache
def _orders(size: int) -> tuple[tuple[int, ...], ...]:
    """All permutations if there are few, or a fixed sample with each card equally in each place."""
    if factorial(size) <= _ALL_UP_TO:
        return tuple(permutations(range(size)))
    chance = random.Random(0)
    orders = []
    for _ in range(ceil(_SAMPLES / size)):
        cards, places = chance.sample(range(size), size), chance.sample(range(size), size)
        orders += [tuple(cards[(at + by) % size] for at in places) for by in range(size)]
    return tuple(orders)


class Samples:
    """Solves and caches samples. Once the budget is spent, each gets only a minimal search."""

    def __init__(self, rules: RuleSet, budget: int) -> None:
        self.fits = fits_of(rules)
        self.budget = budget
        self._found: dict[Layout, Found] = {}

    def of(self, position: Position, unseen: Collection[Card]) -> list[Layout]:
        """The sample layouts, which don't depend on where the unseen cards really lie."""
        places = [card for card in position.hidden_cards() if card in unseen]
        cards = sorted(unseen)
        layouts = []
        for order in _orders(len(cards)):
            swap = {place: cards[at] for place, at in zip(places, order, strict=True)}
            piles = tuple(tuple(swap.get(card, card) for card in pile) for pile in position.piles)
            reserve = tuple(swap.get(card, card) for card in position.reserve)
            layouts.append(layout_of(self.fits, position._replace(piles=piles, reserve=reserve)))
        return layouts

    def solved(
        self, layouts: Sequence[Layout], among: int, line: Sequence[Step] = ()
    ) -> Iterator[Found]:
        """The solution of each sample after the moves in `line`."""
        for layout in layouts:
            for step in line:
                layout = after(self.fits, layout, step)
            if layout not in self._found:
                self._found[layout] = self._solve(layout, _BUDGET // among)
            yield self._found[layout]

    def share_lost(self, layouts: Sequence[Layout], step: Step) -> float:
        """The share of winnable samples that `step` loses. Caches best if called latest first."""
        kept = lost = 0
        for layout, found in zip(layouts, self.solved(layouts, len(layouts), [step]), strict=True):
            if found.verdict == "winnable":
                self._found[layout] = found._replace(line=(step, *found.line))
                kept += 1
            elif found.verdict == "unwinnable":
                lost += next(self.solved([layout], len(layouts))).verdict == "winnable"
        return lost / max(1, kept + lost)

    def _solve(self, layout: Layout, budget: int) -> Found:
        if dead_end(self.fits, layout):
            found = Found("unwinnable", (), 1)
        elif line := quick_win(self.fits, layout):
            found = Found("winnable", line, COST)
        else:
            found = find(self.fits, layout, max(_LEAST_BUDGET, min(budget, self.budget)))
        self.budget -= found.positions
        return found
