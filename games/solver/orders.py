"""Decides a game in which each card has one place to go, so that only the order of moves matters.

It plays greedily. If that gets stuck, any win must make some blocked move before one of the moves
that blocks it, so each such pair is tried as an extra ordering constraint.
docs/developers/solver.md has the argument.
"""

from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from games.solver.bounds import due
from games.solver.knots import Wait, ways_out
from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_TWO,
    FOUNDATION,
    KING_BITS,
    KINGS,
    RUN,
    Fits,
    Layout,
    Step,
    bits,
    stock_of,
)
from games.solver.links import APART, Links, kings_in_play

_Waits: TypeAlias = frozenset[Wait]


def applies(fits: Fits, layout: Layout) -> bool:
    has_choices = any(
        bits(fits.takes[king]) != fits.followers[king] or len(fits.takes[king]) > 1
        for king in KINGS
    )
    is_whole = all(len(run) == RUN for run in layout.foundations)
    return is_whole and not has_choices and not fits.collects_itself


def ordered_win(fits: Fits, layout: Layout, limit: int) -> tuple[list[Step] | None, int]:
    """A win and the number of orders tried. None proves a loss if that is within the limit.

    With an undealt stock this solves a relaxed game, so only a proof of loss is valid.
    """
    kings = kings_in_play(layout)
    start = Links(layout, due(layout) | bits(stock_of(layout)) & ~KING_BITS)
    start.unmoved |= bits(king for king in kings if start.under[king] not in (EDGE, APART))
    numbers = count()
    tried: set[_Waits] = set()
    ways: list[tuple[int, int, _Waits]] = [(0, 0, frozenset())]
    while ways:
        if (waits := heappop(ways)[-1]) in tried:
            continue
        tried.add(waits)
        if len(tried) > limit:
            break
        links, left = start.copy(), kings[:]
        _play_out(fits, links, left, waits)
        if not left:
            return links.line, len(tried)
        for pair in ways_out(links, left, waits):
            heappush(ways, (len(waits) - len(links.line), next(numbers), waits | {pair}))
    return None, len(tried)


def _held(links: Links, waits: _Waits) -> int:
    return bits({card for card, first in waits if links.unmoved & BIT[first]})


def _play_out(fits: Fits, links: Links, kings: list[int], waits: _Waits) -> None:
    played = -1
    while played < len(links.line):
        played, waiting, held = len(links.line), [], _held(links, waits)
        for target in links.uncovered:
            for card in fits.takes[target]:
                if not held & BIT[card] and links.can_move(card, target):
                    links.move(card, target)
                else:
                    waiting.append(target)
        links.uncovered = waiting
        for king in kings[:]:
            if _is_finished(fits, links, king):
                kings.remove(king)
                links.move(king, FOUNDATION)
            elif links.unmoved & ~held & BIT[king] and links.can_move(king, EDGE):
                links.move(king, EDGE)


def _is_finished(fits: Fits, links: Links, card: int) -> bool:
    while card >= FIRST_TWO and links.over[card] == fits.takes[card][0]:
        if links.face_down & BIT[card]:
            return False
        card = links.over[card]
    return card < FIRST_TWO and links.over[card] == EDGE
