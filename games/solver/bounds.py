"""How many moves a win must still take, at the least."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_KING,
    KING_BITS,
    KINGS,
    RANK_BITS,
    RUN,
    SUITS,
    Fits,
    Layout,
    bits,
    stock_of,
)
from games.solver.reach import dead_end

_DECK = (1 << EDGE) - 1


@dataclass
class Budget:
    left: int
    """In positions."""


def due(layout: Layout) -> int:
    """The cards that must yet be moved. A King in a pile needn't be: it can leave with its run.

    Nor need a card of the stock, which may be dealt onto its place.
    """
    piles, reserve, foundations, face_down, cards = layout
    if stock := stock_of(layout):
        cards, face_down = cards & ~bits(stock), face_down & ~bits(stock)
    while face_down:
        lowest = face_down & -face_down
        cards |= BIT[piles[piles.find(lowest.bit_length() - 1) + 1]]
        face_down ^= lowest
    loose_kings = bits(reserve) | bits(run[0] for run in foundations if len(run) < RUN)
    return cards & (~KING_BITS | loose_kings)


def work_left(fits: Fits, layout: Layout) -> int:
    """A move for each card that is due, for each run that has to be collected, and for a stock."""
    collected = sum(len(run) == RUN for run in layout.foundations)
    moves = due(layout).bit_count() + bool(stock_of(layout))
    return moves + (0 if fits.collects_itself else SUITS - collected)


def extras(fits: Fits, layout: Layout, spare: int, budget: Budget) -> Iterator[int]:
    """Sets of at most `spare` cards that are not due, which it might be enough to move as well.

    If there is none, every win takes more than the work left and `spare` moves.
    """
    tried: set[int] = set()

    def freed(free: int, more: int) -> Iterator[int]:
        """Of the cards that can't move here, the first that does must have a target in reach."""
        tried.add(free)
        budget.left -= 1
        end = dead_end(fits, layout, _DECK & ~free)
        if end is None or budget.left < 0:
            yield free
        elif more:
            wanted = {c for t in range(EDGE + 1) if end.uncovered >> t & 1 for c in fits.takes[t]}
            for card in sorted(wanted, reverse=True):
                if free | BIT[card] not in tried:
                    yield from freed(free | BIT[card], more - 1)

    if stock_of(layout):
        # The counts below take each card to be in a pile, or to have a move of its own to make.
        yield from () if dead_end(fits, layout) else (0,)
        return
    cards = due(layout)
    forced = [*clashes(fits, layout, cards), *_homeless_kings(layout, cards)]
    if len(forced) <= spare:
        for chosen in product(*forced):
            yield from (free & ~cards for free in freed(cards | bits(chosen), spare - len(forced)))


def clashes(fits: Fits, layout: Layout, cards: int) -> Iterator[list[int]]:
    """Where a rank's last due card doesn't fit the last place left, one of the others must move."""
    rows = layout.piles + bytes([EDGE]).join(layout.foundations)
    for lowest in range(0, FIRST_KING, SUITS):
        last = cards & RANK_BITS << lowest
        if last.bit_count() == 1:
            card = last.bit_length() - 1
            others = [each for each in range(lowest, lowest + SUITS) if each != card]
            places = set(range(lowest + SUITS, lowest + 2 * SUITS))
            places -= {rows[rows.find(other) - 1] for other in others}
            if not any(card in fits.takes[place] for place in places):
                yield others


def _homeless_kings(layout: Layout, cards: int) -> Iterator[list[int]]:
    """The last run to leave has nothing under it, so unless a King lies so, one must move."""
    piles = layout.piles
    kings = [king for king in KINGS if king in piles]
    if kings and not cards & KING_BITS and all(piles[piles.find(k) - 1] != EDGE for k in kings):
        yield kings
