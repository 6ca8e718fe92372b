"""Searches for a win in which each given card moves once, and no other card moves.

Such a win is almost determined by which card goes on which. So this pairs the cards, plays as far
as it can, and changes one rank's pairs at a time (simulated annealing). A search through positions
would discover only at its last moves that a King lies on a card which its own run needs.
"""

import random
from itertools import permutations
from math import exp, prod
from typing import TypeAlias

from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_KING,
    FIRST_TWO,
    FOUNDATION,
    SUITS,
    Fits,
    Layout,
    Step,
    after,
    is_cleared,
    steps,
)
from games.solver.links import Links, kings_in_play

_Pairs: TypeAlias = tuple[Step, ...]
_HEAT = 1.0


def paired_win(
    fits: Fits, layout: Layout, cards: int, tries: int, chance: random.Random
) -> list[Step] | None:
    """A winning line, or None if none was found. None does not prove a loss."""
    table = _Table(layout, cards)
    ranks = [table.pairings(fits, lowest) for lowest in range(0, FIRST_KING, SUITS)]
    if not all(ranks):
        return None
    chosen = [chance.choice(rank) for rank in ranks]
    for pairs in chosen:
        table.pair(pairs)
    line = table.play_out()
    choices = [at for at, rank in enumerate(ranks) if len(rank) > 1]
    for _ in range(min(tries, 4 * (prod(map(len, ranks)) - 1))):
        if len(line) == table.length:
            break
        at = chance.choice(choices)
        if (pairs := chance.choice(ranks[at])) is not chosen[at]:
            table.pair(pairs)
            other = table.play_out()
            if chance.random() < exp((len(other) - len(line)) / _HEAT):
                line, chosen[at] = other, pairs
            else:
                table.pair(chosen[at])
    if fits.collects_itself:
        line = [step for step in line if step[1] != FOUNDATION]
    return line if _wins(fits, layout, line) else None


def _wins(fits: Fits, layout: Layout, line: list[Step]) -> bool:
    for step in line:
        if step not in steps(fits, layout):
            return False
        layout = after(fits, layout, step)
    return is_cleared(layout)


class _Table:
    def __init__(self, layout: Layout, cards: int) -> None:
        self._start = Links(layout, cards)
        self._kings = kings_in_play(layout)
        # For each card, the one that is to lie on it in the end.
        self._wanted = [EDGE] * (EDGE + 1)
        for card in range(FIRST_KING):
            if not cards & BIT[card]:
                self._wanted[self._start.under[card]] = card
        self.length = cards.bit_count() + len(self._kings)

    def pairings(self, fits: Fits, lowest: int) -> list[_Pairs]:
        movers = [c for c in range(lowest, lowest + SUITS) if self._start.unmoved & BIT[c]]
        uppers = range(lowest + SUITS, lowest + 2 * SUITS)
        places = [upper for upper in uppers if self._wanted[upper] == EDGE]
        every = (tuple(zip(order, places, strict=True)) for order in permutations(movers))
        return [pairs for pairs in every if all(card in fits.takes[on] for card, on in pairs)]

    def pair(self, pairs: _Pairs) -> None:
        for card, place in pairs:
            self._wanted[place] = card

    def play_out(self) -> list[Step]:
        """Makes whichever of the wanted moves can be made, until none can."""
        links, kings = self._start.copy(), self._kings[:]
        played = -1
        while played < len(links.line):
            played, waiting = len(links.line), []
            for target in links.uncovered:
                if (card := self._wanted[target]) != EDGE and links.can_move(card, target):
                    links.move(card, target)
                elif card != EDGE:
                    waiting.append(target)
            links.uncovered = waiting
            for king in kings[:]:
                if links.unmoved & BIT[king]:
                    if links.can_move(king, EDGE):
                        links.move(king, EDGE)
                elif self._is_finished(links, king):
                    kings.remove(king)
                    links.move(king, FOUNDATION)
        return links.line

    def _is_finished(self, links: Links, card: int) -> bool:
        while card >= FIRST_TWO and links.over[card] == self._wanted[card]:
            if links.face_down & BIT[card] or links.unmoved & BIT[card := links.over[card]]:
                return False
        return card < FIRST_TWO and links.over[card] == EDGE
