"""Where the cards lie."""

from typing import NamedTuple, Self, TypedDict

from games.engine.cards import HIDDEN, Card, Cards
from games.engine.moves import PILES
from games.engine.rules import RuleSet

_DEALT = 5


class View(TypedDict):
    """A position as a player sees it."""

    piles: list[list[Card]]
    reserve: list[Card]
    foundations: list[list[Card]]


class Position(NamedTuple):
    """All 52 cards, bottom first. It knows the face-down ones, so only `view` may be sent out."""

    piles: tuple[Cards, ...]
    face_down: tuple[int, ...]
    reserve: Cards
    foundations: tuple[Cards, ...]

    @classmethod
    def dealt(cls, rules: RuleSet, deal: Cards) -> Self:
        piles = tuple(deal[pile * _DEALT : (pile + 1) * _DEALT] for pile in range(PILES))
        return cls(piles, rules.face_down, deal[PILES * _DEALT :], ())

    def view(self) -> View:
        """
        >>> from games.engine import RULE_SETS, deal_of
        >>> Position.dealt(RULE_SETS["classic"], deal_of("1")).view()["piles"][0]
        ['??', '??', '??', 'AC', 'JH']
        """
        return {
            "piles": [
                [HIDDEN] * hidden + list(pile[hidden:])
                for pile, hidden in zip(self.piles, self.face_down, strict=True)
            ],
            "reserve": list(self.reserve),
            "foundations": [list(run) for run in self.foundations],
        }

    def hidden_cards(self) -> Cards:
        return tuple(
            card
            for pile, hidden in zip(self.piles, self.face_down, strict=True)
            for card in pile[:hidden]
        )

    def pile_of(self, card: Card) -> int | None:
        for number, pile in enumerate(self.piles):
            if card in pile:
                return number
        return None

    def is_cleared(self) -> bool:
        return not self.reserve and not any(self.piles)
