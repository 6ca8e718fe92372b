"""Parses typed deals: a pile per line, with labels, with the reserve first, or in rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine.cards import DECK, HIDDEN, Cards
from games.engine.errors import RecordError
from games.engine.rules import RULE_SETS, RuleSet
from games.engine.typed import words

_LABEL = re.compile(r"\s*(?:(talon|reserve|stock)|(?:pile\s?)?([0-9]{0,2}))\s?:", re.IGNORECASE)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Group(NamedTuple):
    """The words of one line, which need not all be cards."""

    cards: list[str]
    is_reserve: bool = False
    """Whether the line is the reserve or stock."""
    pile: int | None = None
    is_labelled: bool = False
    before_comma: int = 0

    @property
    def is_cards(self) -> bool:
        """Whether the line is mostly cards, allowing for typos."""
        known = sum(card in DECK for card in self.cards)
        return known >= (1 if self.is_reserve else 2) and 2 * known >= len(self.cards)

    def is_piles(self, size: int) -> bool:
        """Whether a label, or a comma between two piles, shows that the line is not a row."""
        if self.pile or (self.is_labelled and len(self.cards) == size):
            return True
        return (self.before_comma, len(self.cards)) == (size, 2 * size)


def group_of(line: str) -> Group:
    """Other solvers put a colon before each pile, and a face-down card between angle brackets.

    >>> group_of("Pile 3: <2h> 10♠")[:3]
    (['2H', 'TS'], False, 3)
    """
    label = _LABEL.match(line)
    text = re.sub(r"<([^\s<>]{2,4})>", r" \1 ", line[label.end() :] if label else line)
    pile = int(label[2]) if label and label[2] else None
    before_comma = len(words(re.split("[,;]", text, maxsplit=1)[0]))
    return Group(words(text), bool(label and label[1]), pile, bool(label), before_comma)


def in_piles(rules: RuleSet, groups: Sequence[Group]) -> list[str]:
    """The cards in deal order, reading the lines as piles."""
    groups, size = [group for group in groups if group.cards], rules.pile_size
    if [len(group.cards) for group in groups] == [rules.reserve_size] + [size] * rules.pile_count:
        groups = [groups[0]._replace(is_reserve=groups[0].pile is None), *groups[1:]]
    cards: list[str] = []
    for group in groups:
        if group.pile is not None and len(cards) != (group.pile - 1) * size:
            cause = "Pile {pile} is out of place. List piles of {size}, in order."
            raise RecordError(_worded(cause, rules, pile=group.pile))
        cards += [] if group.is_reserve else group.cards
    reserve = [card for group in groups if group.is_reserve for card in group.cards]
    if reserve and len(reserve) != rules.reserve_size:
        cause = "The {reserve} has {left} cards, and this one has {found}."
        raise RecordError(_worded(cause, rules, found=len(reserve)))
    return cards + [HIDDEN] * (rules.pile_count * size - len(cards) if reserve else 0) + reserve


def in_rows(rules: RuleSet, groups: Sequence[Group]) -> list[str] | None:
    """The cards in deal order, reading the lines as rows. None if the shape doesn't fit."""
    lines = [group for group in groups if group.cards]
    rows = [group.cards for group in lines if len(group.cards) == rules.pile_count]
    reserve = [group.cards for group in lines if len(group.cards) == rules.reserve_size]
    if (len(rows), len(reserve), len(lines)) != (rules.pile_size, 1, rules.pile_size + 1):
        return None
    return [card for pile in zip(*rows, strict=True) for card in pile] + reserve[0]


def doubted(rules: RuleSet, groups: Sequence[Group]) -> list[str] | None:
    """The reading as rows, if nothing shows whether the lines are piles or rows."""
    is_said = any(group.is_piles(rules.pile_size) for group in groups)
    return None if is_said else in_rows(rules, groups)


def rules_shaped_like(groups: Sequence[Group], rules: RuleSet) -> RuleSet | None:
    """A rule set with a different layout whose piles or rows match these lines, if any."""
    lengths = sorted(len(group.cards) for group in groups if group.cards)
    for other in RULE_SETS.values():
        piles = sorted([other.reserve_size] + [other.pile_size] * other.pile_count)
        is_alike = (other.pile_count, other.pile_size) == (rules.pile_count, rules.pile_size)
        if not is_alike and (lengths == piles or in_rows(other, groups)):
            return other
    return None


def lines_of(rules: RuleSet, deal: Cards) -> list[str]:
    """The deal with one pile per line, labelled if the lines could be mistaken for rows."""
    size = rules.pile_size
    cuts = [*range(0, rules.pile_count * size + 1, size), len(deal)]
    lines = [" ".join(deal[start:end]) for start, end in pairwise(cuts)]
    if size != rules.pile_count:
        return lines
    labels = [f"Pile {pile + 1}:" for pile in range(rules.pile_count)]
    labels.append("Stock:" if rules.has_stock else "Reserve:")
    return [f"{label:7} {line}" for label, line in zip(labels, lines, strict=True)]


def rows_error(rules: RuleSet) -> RecordError:
    cause = "“Rows:” takes {size} lines of {piles} cards, and the {reserve}'s {left}."
    return RecordError(_worded(cause, rules))


def rows_question(rules: RuleSet) -> str:
    """
    >>> rows_question(RULE_SETS["scorpion"])
    'Each line of seven cards was read as a pile. Are they seven rows, as the table looks?'
    """
    return _worded(f"{_as_read(rules)} Are they {{size}} rows, as the table looks?", rules)


def rows_warning(rules: RuleSet) -> str:
    mend = (
        "If they are {size} rows, as the table looks, put “Rows:” before them in place of “Deal:”."
    )
    return _worded(f"{_as_read(rules)} {mend}", rules)


def _as_read(rules: RuleSet) -> str:
    if rules.pile_size == rules.pile_count:
        return "Each line of {piles} cards was read as a pile."
    return "Each line of {piles} cards was read as {to_a_line} piles."


def _worded(sentence: str, rules: RuleSet, **values: int) -> str:
    counts = {
        "piles": rules.pile_count,
        "size": rules.pile_size,
        "left": rules.reserve_size,
        "to_a_line": rules.pile_count // rules.pile_size,
    }
    spelled = {name: _NUMBERS[n] if n < len(_NUMBERS) else n for name, n in counts.items()}
    return sentence.format(reserve="stock" if rules.has_stock else "reserve", **spelled, **values)
