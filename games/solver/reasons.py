"""A proof of loss, in a player's words."""

from typing import NamedTuple

from games.engine import Position, RuleSet
from games.engine.cards import DECK, RANKS, card_name, rank_name
from games.solver.layouts import BIT, EDGE, KINGS, Fits, Layout, fits_of, layout_of
from games.solver.reach import DeadEnd, dead_end
from games.solver.targets import shortage


class Reason(NamedTuple):
    text: str
    card: str | None = None


def why_lost(rules: RuleSet, position: Position, last_move: str) -> Reason | None:
    """The reason that the position is lost, or None if only a search can show it."""
    fits = fits_of(rules)
    layout = layout_of(fits, position)
    if end := dead_end(fits, layout):
        stuck = _stuck(layout, end)
        # Prefer a stuck card of the moved card's rank, since the move took the place it needed.
        card = min(
            stuck, key=lambda card: (DECK[card][0] != last_move[0], layout.face_down & BIT[card])
        )
        return Reason(_why_stuck(fits, layout, end, card), DECK[card])
    if (rank := shortage(fits, layout)) is not None:
        lower, upper = rank_name(RANKS[rank]), rank_name(RANKS[rank + 1])
        return Reason(f"Too few {upper}s can still be uncovered for the {lower}s that must move.")
    return None


def _stuck(layout: Layout, end: DeadEnd) -> list[int]:
    """The cards that must move but can't. A card that covers a face-down card must move."""
    piles = layout.piles
    needed = layout.astray
    for at, card in enumerate(piles):
        if layout.face_down >> card & 1:
            needed |= BIT[piles[at + 1]]
    return [card for card in range(EDGE) if needed & ~end.movable & BIT[card]]


def _why_stuck(fits: Fits, layout: Layout, end: DeadEnd, card: int) -> str:
    name = card_name(DECK[card])
    at = layout.piles.find(card)
    if layout.face_down & ~end.uncovered & BIT[card]:
        return f"The {name} can't be turned up any more."
    targets = [each for each in range(EDGE + 1) if card in fits.takes[each]]
    if not any(end.uncovered >> each & 1 for each in targets):
        if card in KINGS:
            return f"The {name} has to move, and no pile can be emptied for it any more."
        upper = rank_name(DECK[targets[0]][0])
        if any(each in layout.reserve for each in targets):
            return f"No {upper} that takes the {name} can be uncovered, or leave the reserve."
        return f"No {upper} that takes the {name} can be uncovered any more."
    if at < 0:
        return f"The {name} can't be freed any more: the card on it has nowhere to go."
    return f"The {name} has to move, and the only cards that could take it lie on top of it."
