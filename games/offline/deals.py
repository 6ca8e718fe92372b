"""Winnable deals for browsers to store. All get the same list, so a visit costs no search."""

from datetime import date

from core.lanes import Lane
from games.actions.deals import SHORT_SEED, winnable_seeds
from games.engine import RULE_SETS, RuleSet

DEALS_A_DAY = 60

_proving = Lane(1)
_seeds: dict[date, dict[str, list[str]]] = {}


def seeds_of(day: date) -> dict[str, list[str]]:
    """The day's seeds for each rule set. Each server finds and caches its own on first use."""
    if seeds := _seeds.get(day):
        return seeds
    with _proving.turn():
        if day not in _seeds:
            seeds = {name: _prove(rules) for name, rules in RULE_SETS.items()}
            _seeds.clear()
            _seeds[day] = seeds
        return _seeds[day]


def _prove(rules: RuleSet) -> list[str]:
    return winnable_seeds(rules, DEALS_A_DAY, SHORT_SEED)[:DEALS_A_DAY]
