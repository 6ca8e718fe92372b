"""Winnable deals for browsers to store. All get the same list, so a visit costs no search."""

import secrets
from datetime import date

from accounts.lanes import Lane
from games import solving
from games.actions.deals import SHORT_SEED
from games.engine import RULE_SETS, RuleSet
from games.solver import rating

DEALS_A_DAY = 60
_AT_ONCE = 16

_proving = Lane(1)
_seeds: dict[date, dict[str, list[str]]] = {}


def seeds_of(day: date) -> dict[str, list[str]]:
    """By rule set. Each server proves its own, when it is first asked on that day."""
    if seeds := _seeds.get(day):
        return seeds
    with _proving.turn():
        if day not in _seeds:
            seeds = {name: _prove(rules) for name, rules in RULE_SETS.items()}
            _seeds.clear()
            _seeds[day] = seeds
        return _seeds[day]


def _prove(rules: RuleSet) -> list[str]:
    seeds: list[str] = []
    while len(seeds) < DEALS_A_DAY:
        tried = [secrets.token_hex(SHORT_SEED) for _ in range(_AT_ONCE)]
        seeds += solving.ask(rating.winnable_seeds, rules, tried, queue_anyway=True)
    return seeds[:DEALS_A_DAY]
