"""A few quick heuristic playouts that try to find a win without a search."""

import random

from games.solver.bounds import clashes, due
from games.solver.layouts import (
    BIT,
    EDGE,
    FIRST_TWO,
    FOUNDATION,
    RANK_BITS,
    RUN,
    SUITS,
    Fits,
    Layout,
    Step,
    bits,
    stock_of,
)
from games.solver.links import Links, kings_in_play

_TRIES = 12
COST = 15
"""The cost of a quick win to a search budget, in positions."""


def quick_win(fits: Fits, layout: Layout) -> tuple[Step, ...]:
    """A winning line, or an empty one if none was found, which does not prove a loss."""
    if (
        fits.collects_itself
        or stock_of(layout)
        or any(len(run) < RUN for run in layout.foundations)
    ):
        return ()
    chance = random.Random(0)
    kings = kings_in_play(layout)
    buried = bits(
        k for k in kings if k in layout.reserve or layout.piles[layout.piles.find(k) - 1] != EDGE
    )
    cards = due(layout)
    forced = [[c for c in others if c in layout.piles] for others in clashes(fits, layout, cards)]
    if not all(forced):
        return ()
    start = Links(layout, cards | buried)
    for _ in range(_TRIES):
        links = start.copy()
        links.unmoved |= bits(chance.choice(others) for others in forced)
        _play_out(fits, links, kings, chance)
        if not links.unmoved:
            return (*links.line, *((king, FOUNDATION) for king in kings))
    return ()


def _play_out(fits: Fits, links: Links, kings: list[int], chance: random.Random) -> None:
    """Plays greedily, postponing moves that uncover no target (off an Ace, or a whole pile)."""
    takes, under, noise = fits.takes, links.under, chance.random
    may_end = False
    while links.unmoved:
        played, waiting = len(links.line), []
        for target in links.uncovered:
            best, most = EDGE, 0.0
            for card in takes[target]:
                if links.unmoved & BIT[card] and (may_end or FIRST_TWO <= under[card] != EDGE):
                    worth = noise() + (links.face_down >> under[card] & 1)
                    if worth > most and _will_do(fits, links, card, target):
                        best, most = card, worth
            if best == EDGE:
                waiting.append(target)
            else:
                links.move(best, target)
                may_end = False
        links.uncovered = waiting
        for king in kings:
            if links.unmoved & BIT[king] and links.can_move(king, EDGE):
                links.move(king, EDGE)
        if len(links.line) == played:
            if may_end:
                return
            may_end = True
            chance.shuffle(waiting)


def _will_do(fits: Fits, links: Links, card: int, target: int) -> bool:
    """Whether the card can move, and its rank's last card would still fit the last place."""
    if not links.can_move(card, target):
        return False
    lowest = card - card % SUITS
    rest = links.unmoved & RANK_BITS << lowest & ~BIT[card]
    if rest.bit_count() != 1:
        return True
    last = rest.bit_length() - 1
    taken = [
        links.under[each] for each in range(lowest, lowest + SUITS) if each not in (card, last)
    ]
    places = range(lowest + SUITS, lowest + 2 * SUITS)
    return any(
        last in fits.takes[place] for place in places if place != target and place not in taken
    )
