"""Finds knots in same-suit play: sets of moves that all wait for each other.

Any win makes one of those moves first, so it obeys an ordering that would unblock that move.
"""

from typing import NamedTuple, TypeAlias

from games.solver.layouts import BIT, EDGE, FIRST_KING, KING_BITS, RESERVE, SUITS, bits
from games.solver.links import Links

Wait: TypeAlias = tuple[int, int]
"""A card that stays where it is, and the card that has to leave its place first."""

_SUITS = [bits(range(suit, FIRST_KING, SUITS)) for suit in range(SUITS)]


class _Need(NamedTuple):
    """A card can move only after every card of some group has moved, or by a way out."""

    groups: list[int]
    ways_out: list[Wait]


def ways_out(links: Links, kings: list[int], waits: frozenset[Wait]) -> list[Wait]:
    """The ways out of the knot that has the fewest. `kings` lead the uncollected runs."""
    needs = _needs(links, kings, waits)
    fewest: list[Wait] | None = None
    for start in needs:
        knot, groups = 0, [BIT[start]]
        found: list[Wait] = []
        while groups and (fewest is None or len(found) < len(fewest)):
            if not (group := groups.pop()) & knot:
                # A group is blocked if any one of its cards is, so follow only one.
                card = group.bit_length() - 1
                knot |= BIT[card]
                groups += needs[card].groups
                found += needs[card].ways_out
        if fewest is None or len(found) < len(fewest):
            fewest = found
    return fewest or []


def _needs(links: Links, kings: list[int], waits: frozenset[Wait]) -> dict[int, _Need]:
    under, unmoved = links.under, links.unmoved
    cards = [card for card in range(EDGE) if unmoved & BIT[card]]
    moved = bits({card for card, _ in links.line})
    firsts = dict.fromkeys(cards, 0)
    for card, first in waits:
        if card in firsts:
            firsts[card] |= unmoved & BIT[first]
    unfinished = {
        king: unmoved & _SUITS[king % SUITS] | _cover(links, king % SUITS) for king in kings
    }
    bases = [BIT[card] for card in cards if under[card] == EDGE]
    bases += [unfinished[king] for king in kings if under[king] == EDGE]
    needs = {}
    for card in cards:
        blockers = firsts[card] | _lid(links, card)
        if BIT[card] & KING_BITS:
            rivals = [] if blockers else [(king, card) for king in kings if moved & BIT[king]]
            needs[card] = _Need([unfinished[card], *([blockers] if blockers else bases)], rivals)
        elif blockers := blockers | _cover(links, card + SUITS):
            needs[card] = _Need([blockers], [])
        else:
            # The card carries its own target. Some card between the two must move off or wait.
            needs[card] = need = _Need([], [])
            carried = card + SUITS
            while carried != card:
                if moved & BIT[carried]:
                    need.ways_out.append((carried, card))
                elif unmoved & BIT[carried]:
                    need.groups.append(BIT[carried])
                carried = under[carried]
    return needs


def _lid(links: Links, card: int) -> int:
    """What has to move before this card can."""
    if links.under[card] == RESERVE:
        return BIT[links.reserve[-1]] & ~BIT[card]
    return BIT[links.over[card]] if links.face_down & BIT[card] else 0


def _cover(links: Links, card: int) -> int:
    """What has to move before this card is the top of a pile."""
    if links.under[card] == RESERVE:
        return BIT[card]
    return 0 if links.over[card] == EDGE else BIT[links.over[card]]
