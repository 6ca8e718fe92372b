"""A deal as people set it out: a pile to a line, with labels, the reserve first, or in rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.cards import DECK, HIDDEN
from games.engine.errors import RecordError
from games.engine.typed import words

_PILES, _DEPTH, _RESERVE = 10, 5, 2
_LABEL = re.compile(r"\s*(?:(talon|reserve|stock)|(?:pile ?)?([0-9]{0,2})) ?:", re.IGNORECASE)

ROWS_WARNING = (
    "Each line of ten cards was read as two piles. "
    "If they are five rows, as the table looks, put “Rows:” before them in place of “Deal:”."
)


class Group(NamedTuple):
    """The words of one line, which need not all be cards."""

    cards: list[str]
    is_reserve: bool = False
    pile: int | None = None
    is_paired: bool = False
    """A comma parts it into two piles."""

    @property
    def is_cards(self) -> bool:
        """Despite a slip or two."""
        known = sum(card in DECK for card in self.cards)
        return known >= (1 if self.is_reserve else 2) and 2 * known >= len(self.cards)


def group_of(line: str) -> Group:
    """Other solvers put a colon before each pile, and a face-down card between angle brackets.

    >>> group_of("Pile 3: <2h> 10♠")
    Group(cards=['2H', 'TS'], is_reserve=False, pile=3, is_paired=False)
    """
    label = _LABEL.match(line)
    text = re.sub(r"<([^\s<>]{2,4})>", r" \1 ", line[label.end() :] if label else line)
    cards = words(text)
    is_paired = len(cards) == 2 * _DEPTH and len(words(re.split("[,;]", text)[0])) == _DEPTH
    pile = int(label[2]) if label and label[2] else None
    return Group(cards, bool(label and label[1]), pile, is_paired)


def in_piles(groups: Sequence[Group]) -> list[str]:
    """The cards in the order of a deal."""
    groups = [group for group in groups if group.cards]
    if [len(group.cards) for group in groups] == [_RESERVE] + [_DEPTH] * _PILES:
        groups = [groups[0]._replace(is_reserve=groups[0].pile is None), *groups[1:]]
    cards: list[str] = []
    for group in groups:
        if group.pile is not None and len(cards) != (group.pile - 1) * _DEPTH:
            raise RecordError(f"Pile {group.pile} is out of place. List piles of five, in order.")
        cards += [] if group.is_reserve else group.cards
    reserve = [card for group in groups if group.is_reserve for card in group.cards]
    if reserve and len(reserve) != _RESERVE:
        raise RecordError(f"The reserve has two cards, and this one has {len(reserve)}.")
    return cards + [HIDDEN] * (_PILES * _DEPTH - len(cards) if reserve else 0) + reserve


def in_rows(groups: Sequence[Group]) -> list[str] | None:
    """The same, if the lines could be the table's five rows, with the reserve above or below."""
    lines = [group for group in groups if group.cards]
    rows = [group.cards for group in lines if len(group.cards) == _PILES]
    reserve = [group.cards for group in lines if len(group.cards) == _RESERVE]
    if (len(rows), len(reserve), len(lines)) != (_DEPTH, 1, _DEPTH + 1):
        return None
    return [card for pile in zip(*rows, strict=True) for card in pile] + reserve[0]


def doubted(groups: Sequence[Group]) -> list[str] | None:
    """The other reading, where nothing says whether a line of ten is two piles or a row."""
    return None if any(group.is_paired or group.pile for group in groups) else in_rows(groups)
