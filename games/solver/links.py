"""A layout as linked lists of cards, so a move is a few assignments. `EDGE` means no card."""

from itertools import pairwise
from typing import Self

from games.solver.layouts import BIT, EDGE, KINGS, RESERVE, Layout, Step, stock_of, tops

APART = RESERVE + 1
"""The `under` value of a stock card, which lies alone and leaves no empty pile when it moves."""


class Links:
    __slots__ = ("empty", "face_down", "line", "over", "reserve", "uncovered", "under", "unmoved")

    def __init__(self, layout: Layout, cards: int) -> None:
        """Each of `cards` must move once. Stock cards are laid out separately, face up."""
        self.under = [EDGE] * (EDGE + 1)
        self.over = [EDGE] * (EDGE + 1)
        for row in (layout.piles, *layout.foundations):
            for below, card in pairwise(row):
                self.under[card], self.over[below] = below, card
        for card in layout.reserve:
            self.under[card] = RESERVE
        self.reserve = list(layout.reserve)
        self.face_down = layout.face_down
        self.unmoved = cards
        self.uncovered = [top for top in tops(layout.piles) if top != EDGE]
        """The available targets. `move` appends to this list, and the caller removes from it."""
        self.empty = layout.piles.count(EDGE) - 1 - len(self.uncovered)
        self.line: list[Step] = []
        for card in stock_of(layout):
            self.under[card] = APART
            self.face_down &= ~BIT[card]
            self.uncovered.append(card)

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.under, other.over, other.reserve = self.under[:], self.over[:], self.reserve[:]
        other.uncovered, other.line = self.uncovered[:], self.line[:]
        other.face_down, other.unmoved, other.empty = self.face_down, self.unmoved, self.empty
        return other

    def can_move(self, card: int, target: int) -> bool:
        """Whether the card is free to move, and doesn't carry its own target."""
        under = self.under
        if self.face_down & BIT[card] or (under[card] == RESERVE and card != self.reserve[-1]):
            return False
        if target == EDGE:
            return self.empty > 0
        while target < EDGE and target != card:
            target = under[target]
        return target != card

    def move(self, card: int, target: int) -> None:
        below, self.under[card] = self.under[card], target
        if target < EDGE:
            self.over[target] = card
        elif target == EDGE:
            self.empty -= 1
        if below == RESERVE:
            self.uncovered.append(self.reserve.pop())
        elif below == EDGE:
            self.empty += 1
        elif below != APART:
            self.over[below] = EDGE
            self.face_down &= ~BIT[below]
            self.uncovered.append(below)
        self.unmoved &= ~BIT[card]
        self.line.append((card, target))


def kings_in_play(layout: Layout) -> list[int]:
    return [king for king in KINGS if king in layout.piles + layout.reserve]
