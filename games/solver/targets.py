"""Proofs of loss that count targets, and so are stronger than those of `reach`.

Each moved card lies on a different uncovered card of the next rank up. So another card can move
only while the uncovered cards of that rank outnumber the moved cards of its own.
Dealing a stock ignores targets, so none of this holds until the stock is dealt.
"""

from games.solver.bounds import due
from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_KING,
    KING_BITS,
    RANK_BITS,
    SUITS,
    Fits,
    Layout,
    bits,
    stock_of,
)
from games.solver.reach import dead_end


def shortage(fits: Fits, layout: Layout) -> int | None:
    """A rank, counted from 0, whose cards run out of targets in whatever order they move."""
    if stock_of(layout):
        return None
    for lowest in range(0, FIRST_KING, SUITS):
        if not _has_an_order(fits, layout, lowest, RANK_BITS << lowest, set()):
            return lowest // SUITS
    return None


def _has_an_order(fits: Fits, layout: Layout, lowest: int, barred: int, tried: set[int]) -> bool:
    """Whether the barred cards can be released one by one until no dead end remains."""
    tried.add(barred)
    end = dead_end(fits, layout, barred)
    if end is None:
        return True
    let_go = (RANK_BITS << lowest) & ~barred
    targets = end.uncovered >> (lowest + SUITS) & RANK_BITS
    if let_go & ~end.movable or targets.bit_count() <= let_go.bit_count():
        return False
    return any(
        barred & bit
        and barred ^ bit not in tried
        and _has_an_order(fits, layout, lowest, barred ^ bit, tried)
        for bit in BIT[lowest : lowest + SUITS]
    )


def runs_short(fits: Fits, layout: Layout, limit: int) -> tuple[bool, int]:
    """Whether targets run out, whichever due cards get them, and how many ways were tried.

    This counts all ranks at once, but lets cards that are in place move freely.
    """
    if stock_of(layout):
        return False, 0
    cards = due(layout) & ~KING_BITS
    rows = layout.piles + bytes([EDGE]).join(layout.foundations)
    taken = bits(rows[rows.find(card) - 1] for card in range(FIRST_KING) if not cards & BIT[card])
    tried: set[int] = set()
    ways = [cards]
    while ways:
        if (barred := ways.pop()) in tried:
            continue
        tried.add(barred)
        end = dead_end(fits, layout, barred)
        if end is None or len(tried) > limit:
            return False, len(tried)
        ways += _shared_out(cards & ~barred, barred, end.uncovered & ~taken)
    return True, len(tried)


def _shared_out(let_go: int, barred: int, targets: int) -> list[int]:
    """The barred set after each way to assign a spare target. Branching on one rank is enough."""
    unrivalled, choices = 0, []
    for lowest in range(0, FIRST_KING, SUITS):
        rank = RANK_BITS << lowest
        spare = (targets & rank << SUITS).bit_count() - (let_go & rank).bit_count()
        if spare >= (barred & rank).bit_count():
            unrivalled |= barred & rank
        elif spare > 0:
            choices.append([barred ^ bit for bit in BIT[lowest : lowest + SUITS] if barred & bit])
    return [barred ^ unrivalled] if unrivalled else min(choices, key=len, default=[])
