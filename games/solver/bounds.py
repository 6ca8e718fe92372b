"""Lower bounds on the number of moves that a win still takes."""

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
    """The number of positions that may still be examined."""


def due(layout: Layout) -> int:
    """The cards that must still move. A King in a pile is exempt, as it can leave with its run.

    A stock card is exempt too, since it may be dealt straight into place.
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
    """A lower bound: one move per due card, per run to collect, and for an undealt stock."""
    collected = sum(len(run) == RUN for run in layout.foundations)
    moves = due(layout).bit_count() + bool(stock_of(layout))
    return moves + (0 if fits.collects_itself else SUITS - collected)


def extras(fits: Fits, layout: Layout, spare: int, budget: Budget) -> Iterator[int]:
    """Sets of at most `spare` cards that might allow a win if they move as well as the due ones.

    If there is none, every win takes more than the work left and `spare` moves.
    """
    tried: set[int] = set()

    def freed(free: int, more: int) -> Iterator[int]:
        """Grows `free` until no dead end remains, adding cards that have a reachable target."""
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
        # The counts below assume that each card is in a pile or needs a move of its own.
        yield from () if dead_end(fits, layout) else (0,)
        return
    cards = due(layout)
    forced = [*clashes(fits, layout, cards), *_homeless_kings(layout, cards)]
    if len(forced) <= spare:
        for chosen in product(*forced):
            yield from (free & ~cards for free in freed(cards | bits(chosen), spare - len(forced)))


def clashes(fits: Fits, layout: Layout, cards: int) -> Iterator[list[int]]:
    """For each rank whose last due card fits no free place: its other cards. One must move."""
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
    """Yields the Kings if one must move, since the last run must start at a pile's base."""
    piles = layout.piles
    kings = [king for king in KINGS if king in piles]
    if kings and not cards & KING_BITS and all(piles[piles.find(k) - 1] != EDGE for k in kings):
        yield kings
