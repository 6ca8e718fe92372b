"""Pieces of advice, as habits of a simulated player. Each can be applied by eye.

A loose card is one that is face up and not in place.
"""

from benchmarks.strategy_player import BACK, FITS, Habit, Move, Sight
from games.solver.layouts import BIT, EDGE, FIRST_KING, FIRST_TWO, FOUNDATION, bits

_SUITS = 4
_TAKES = tuple(bits(cards) for cards in FITS.takes)
_TAKEN_BY = tuple(
    bytes(target for target in range(EDGE) if _TAKES[target] & BIT[card]) for card in range(EDGE)
)


def _rivals(sight: Sight, move: Move) -> int:
    """The other loose cards that the move's target would take."""
    if move.target == FOUNDATION:
        return 0
    return _TAKES[move.target] & sight.loose & ~BIT[move.card]


def _takes_any(sight: Sight, group: bytes, pile: bytes) -> bool:
    """Whether a loose card of the pile could go on a card of the group."""
    return any((_TAKES[target] & sight.loose) >> card & 1 for target in group for card in pile)


def turn_cards(sight: Sight, move: Move) -> int:
    """Turn a card if you can."""
    return move.left[-1:] == bytes([BACK])


def dig(sight: Sight, move: Move) -> int:
    """Move cards off the piles that have face-down cards, and not onto them."""
    return (BACK in move.left) - (BACK in move.onto)


def dig_from(sight: Sight, move: Move) -> int:
    """Move cards off the piles that have face-down cards."""
    return BACK in move.left


def spare_face_down(sight: Sight, move: Move) -> int:
    """Build on the piles that have no face-down cards."""
    return -(BACK in move.onto)


def empty_piles(sight: Sight, move: Move) -> int:
    """Empty a pile if you can."""
    return not move.left and move.card not in sight.reserve


def open_moves(sight: Sight, move: Move) -> int:
    """Uncover a card, or an empty pile, that a loose card can go to."""
    if move.card in sight.reserve:
        return 0
    uncovered = move.left[-1] if move.left else EDGE
    if uncovered == BACK:
        return 1
    return any(
        sight.loose & BIT[card] and card not in move.left and card not in sight.reserve[:-1]
        for card in FITS.takes[uncovered]
    )


def shift_with_purpose(sight: Sight, move: Move) -> int:
    """When no card can be put in place, shift one that makes room for a loose card."""
    return not sight.loose & BIT[move.card] and open_moves(sight, move)


def reserve_first(sight: Sight, move: Move) -> int:
    """Play the reserve as soon as you can."""
    return move.card in sight.reserve


def reserve_last(sight: Sight, move: Move) -> int:
    """Play from the reserve only when no other card can be put in place."""
    return move.card not in sight.reserve


def kings_first(sight: Sight, move: Move) -> int:
    """Fill an empty pile at once."""
    return move.target == EDGE


def kings_last(sight: Sight, move: Move) -> int:
    """Keep an empty pile for as long as other cards can be put in place."""
    return move.target != EDGE


def aces_last(sight: Sight, move: Move) -> int:
    """Put off covering a pile with an Ace, or with a group that ends in one."""
    return move.target == FOUNDATION or move.group[-1] >= FIRST_TWO


def keep_aces_covered(sight: Sight, move: Move) -> int:
    """Put off uncovering an Ace in a pile."""
    return not move.left or move.left[-1] >= FIRST_TWO or move.card in sight.reserve


def high_first(sight: Sight, move: Move) -> int:
    """Move the highest card."""
    return move.card // _SUITS


def low_first(sight: Sight, move: Move) -> int:
    """Move the lowest card."""
    return -(move.card // _SUITS)


def big_groups(sight: Sight, move: Move) -> int:
    """Move as many cards as you can."""
    return len(move.group)


def small_groups(sight: Sight, move: Move) -> int:
    """Move as few cards as you can."""
    return -len(move.group)


def short_piles(sight: Sight, move: Move) -> int:
    """Build on the shortest pile."""
    return -len(move.onto)


def deepest(sight: Sight, move: Move) -> int:
    """Move the card that lies nearest to the bottom of a pile."""
    return -len(move.left) if move.card not in sight.reserve else -EDGE


def tidy_piles(sight: Sight, move: Move) -> int:
    """Build on a pile that is in order from its King up."""
    return not any(card == BACK or sight.loose & BIT[card] for card in move.onto)


def few_loose(sight: Sight, move: Move) -> int:
    """Build on the pile with the fewest cards out of place."""
    return -sum(card == BACK or sight.loose >> card & 1 for card in move.onto)


def no_rivals(sight: Sight, move: Move) -> int:
    """First take the places that no other loose card could use."""
    return not _rivals(sight, move)


def bury_none(sight: Sight, move: Move) -> int:
    """Don't carry a card onto a pile in which a loose card could go on it."""
    return not _takes_any(sight, move.group, move.onto)


def bury_few(sight: Sight, move: Move) -> int:
    """Carry as few cards as you can over loose cards that could go on them."""
    buried = (card for card in move.onto if sight.loose >> card & 1)
    return -sum(target in move.group for card in buried for target in _TAKEN_BY[card])


def spare_kings(sight: Sight, move: Move) -> int:
    """Put off building on a pile that holds a loose King."""
    return not any(card >= FIRST_KING and sight.loose >> card & 1 for card in move.onto)


def unbury(sight: Sight, move: Move) -> int:
    """Lift a card off a pile in which a loose card could go on it."""
    return move.card not in sight.reserve and _takes_any(sight, move.group, move.left)


def neediest(sight: Sight, move: Move) -> int:
    """First move a card that lies under a card that it could go on."""
    return any(card in move.group for card in _TAKEN_BY[move.card])


def mind_suits(sight: Sight, move: Move) -> int:
    """First move a card whose own suit's next rank up has no card in place on it."""
    if move.target >= EDGE:
        return 0
    at = sight.piles.find(move.card + _SUITS)
    if at < 0:
        return move.card + _SUITS not in sight.collected
    above = sight.piles[at + 1]
    return above == EDGE or bool(sight.loose & BIT[above])


def collect_first(sight: Sight, move: Move) -> int:
    """Collect a run before shifting cards that are in place."""
    return move.target == FOUNDATION


def collect_last(sight: Sight, move: Move) -> int:
    """Collect a run only when no other move is open."""
    return move.target != FOUNDATION


def keep_piles(sight: Sight, move: Move) -> int:
    """Put off moving a whole pile."""
    return not empty_piles(sight, move)


def long_piles(sight: Sight, move: Move) -> int:
    """Build on the longest pile."""
    return len(move.onto)


HABITS: dict[str, Habit] = {
    habit.__name__: habit
    for habit in (
        turn_cards,
        dig,
        dig_from,
        spare_face_down,
        empty_piles,
        open_moves,
        shift_with_purpose,
        reserve_first,
        reserve_last,
        kings_first,
        kings_last,
        aces_last,
        keep_aces_covered,
        high_first,
        low_first,
        big_groups,
        small_groups,
        short_piles,
        deepest,
        tidy_piles,
        few_loose,
        no_rivals,
        bury_none,
        bury_few,
        spare_kings,
        unbury,
        neediest,
        mind_suits,
        collect_first,
        collect_last,
        keep_piles,
        long_piles,
    )
}
