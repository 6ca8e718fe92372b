"""Winnable deals for browsers to store. All get the same list, so a visit costs no search."""

from datetime import date
from functools import lru_cache

from core.lanes import Lane
from games.actions.deals import SHORT_SEED, winnable_seed
from games.engine import RULE_SETS

DEALS_A_DAY = 60

_dealing = Lane(1)


def seeds_of(day: date) -> dict[str, list[str]]:
    """The day's seeds for each rule set. Each server takes its own from its spares."""
    with _dealing.turn():
        return _seeds_of(day)


@lru_cache(maxsize=1)
def _seeds_of(day: date) -> dict[str, list[str]]:
    return {
        name: [winnable_seed(rules, SHORT_SEED) for _ in range(DEALS_A_DAY)]
        for name, rules in RULE_SETS.items()
    }
