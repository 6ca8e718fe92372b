"""Where the cards lie."""

from typing import NamedTuple, Self, TypedDict

from games.engine.cards import HIDDEN, Card, Cards
from games.engine.rules import RuleSet


class Stock(tuple[Card, ...]):
    """A reserve that lies face down."""

    __slots__ = ()


class View(TypedDict):
    """A position as a player sees it."""

    piles: list[list[Card]]
    reserve: list[Card]
    foundations: list[list[Card]]


class Position(NamedTuple):
    """All 52 cards, bottom first. This includes face-down cards, so send clients only `view`."""

    piles: tuple[Cards, ...]
    face_down: tuple[int, ...]
    reserve: Cards
    foundations: tuple[Cards, ...]

    @classmethod
    def dealt(cls, rules: RuleSet, deal: Cards) -> Self:
        size, end = rules.pile_size, rules.pile_count * rules.pile_size
        piles = tuple(deal[start : start + size] for start in range(0, end, size))
        return cls(piles, rules.face_down, Stock(deal[end:]) if rules.has_stock else deal[end:], ())

    @property
    def stock(self) -> Cards:
        """The reserve, if it lies face down."""
        return self.reserve if isinstance(self.reserve, Stock) else ()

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
            "reserve": [HIDDEN] * len(self.stock) or list(self.reserve),
            "foundations": [list(run) for run in self.foundations],
        }

    def hidden_cards(self) -> Cards:
        """The face-down cards, in deal order."""
        piles = zip(self.piles, self.face_down, strict=True)
        return (*(card for pile, hidden in piles for card in pile[:hidden]), *self.stock)

    def pile_of(self, card: Card) -> int | None:
        for number, pile in enumerate(self.piles):
            if card in pile:
                return number
        return None

    def is_cleared(self) -> bool:
        return not self.reserve and not any(self.piles)
