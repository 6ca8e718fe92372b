"""A stronger proof of loss than `reach`, which counts the targets of one rank at a time.

Every card that has moved lies on a different card of the next rank up that has been uncovered. So
one more can move only while more of those have been uncovered than cards of its rank have moved.
"""

from games.solver.layouts import BIT, FIRST_KING, Fits, Layout
from games.solver.reach import dead_end

_SUITS = 4
_RANK = 0b1111


def shortage(fits: Fits, layout: Layout) -> int | None:
    """A rank, counted from 0, whose cards run out of targets in whatever order they move."""
    for lowest in range(0, FIRST_KING, _SUITS):
        if not _has_an_order(fits, layout, lowest, _RANK << lowest, set()):
            return lowest // _SUITS
    return None


def _has_an_order(fits: Fits, layout: Layout, lowest: int, barred: int, tried: set[int]) -> bool:
    """Whether the barred cards could be let go one by one until the position might be won."""
    tried.add(barred)
    end = dead_end(fits, layout, barred)
    if end is None:
        return True
    let_go = (_RANK << lowest) & ~barred
    targets = end.uncovered >> (lowest + _SUITS) & _RANK
    if let_go & ~end.movable or targets.bit_count() <= let_go.bit_count():
        return False
    return any(
        barred & bit
        and barred ^ bit not in tried
        and _has_an_order(fits, layout, lowest, barred ^ bit, tried)
        for bit in BIT[lowest : lowest + _SUITS]
    )
