"""Pieces of advice, as habits of a simulated player. Each can be applied by eye.

A loose card is one that is face up and not in place.
"""

from benchmarks.strategy_player import BACK, Habit, Move, Sight
from games.solver.layouts import BIT, EDGE, FIRST_TWO

_SUITS = 4


def turn_cards(sight: Sight, move: Move) -> int:
    """Turn a card if you can."""
    return move.left[-1:] == bytes([BACK])


def keep_piles(sight: Sight, move: Move) -> int:
    """Put off moving a whole pile."""
    return not empty_piles(sight, move)


def keep_aces_covered(sight: Sight, move: Move) -> int:
    """Put off uncovering an Ace in a pile."""
    return not move.left or move.left[-1] >= FIRST_TWO or move.card in sight.reserve


def mind_suits(sight: Sight, move: Move) -> int:
    """First move a card whose own suit's next rank up has no card in place on it."""
    if move.target >= EDGE:
        return 0
    at = sight.piles.find(move.card + _SUITS)
    if at < 0:
        return move.card + _SUITS not in sight.collected
    above = sight.piles[at + 1]
    return above == EDGE or bool(sight.loose & BIT[above])


def empty_piles(sight: Sight, move: Move) -> int:
    """Empty a pile if you can."""
    return not move.left and move.card not in sight.reserve


def big_groups(sight: Sight, move: Move) -> int:
    """Move as many cards as you can."""
    return len(move.group)


def reserve_first(sight: Sight, move: Move) -> int:
    """Play the reserve as soon as you can."""
    return move.card in sight.reserve


_TAUGHT = (turn_cards, keep_piles, keep_aces_covered, mind_suits)
_POPULAR = (empty_piles, big_groups, reserve_first)
HABITS: dict[str, Habit] = {habit.__name__: habit for habit in (*_TAUGHT, *_POPULAR)}
