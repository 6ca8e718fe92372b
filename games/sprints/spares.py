"""Deals for sprints, found ahead so that the next one starts at once."""

from collections import deque
from contextlib import suppress

from core.lanes import Lane
from games.actions import deals
from games.engine import RULE_SETS, RuleSet

_MORE, _MOST = 2, 64


class _Spares:
    """A buffer of seeds. Its target size starts at zero, and grows each time that it runs out."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.seeds: deque[str] = deque()
        self.wanted = 0
        self.finding = Lane(1)

    def find(self) -> str:
        levels = deals.LEVELS["medium"]
        return deals.rated_seed(self.rules, levels, deals.SECRET_SEED, queue_anyway=True)


_spares = {name: _Spares(rules) for name, rules in RULE_SETS.items()}


def expect(rules: RuleSet) -> None:
    """Starts filling the buffer, because a player is viewing the sprint's start page."""
    spares = _spares[rules.name]
    spares.wanted = max(spares.wanted, _MORE)


def take(rules: RuleSet) -> str:
    spares = _spares[rules.name]
    with suppress(IndexError):
        return spares.seeds.popleft()
    spares.wanted = min(_MOST, spares.wanted + _MORE)
    with spares.finding.turn():
        with suppress(IndexError):
            return spares.seeds.popleft()
        return spares.find()


def top_up() -> None:
    while short := [each for each in _spares.values() if len(each.seeds) < each.wanted]:
        for spares in short:
            spares.seeds.append(spares.find())
