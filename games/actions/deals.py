"""Random deals, proved winnable unless the difficulty is `any`."""

import secrets
from collections.abc import Container, Iterator
from contextlib import suppress

from core.lanes import Lane
from core.refusals import Refusal
from games import solving
from games.engine import RULE_SETS, Record, RecordError, RuleSet
from games.engine.errors import quoted
from games.solver import rating

LEVELS = {"easy": (1, 2), "medium": (3, 4, 5), "hard": (6, 7)}
DIFFICULTIES = ("winnable", *LEVELS, "any")

SHORT_SEED = 5
"""In bytes: long enough to avoid repeats, and short enough to tell a friend."""
SECRET_SEED = 16
MOST_TRIED = 10_000
"""The most deals that one search tries. The rarest kind, a Scorpion puzzle, is 1 in 400."""


class _Spares:
    """A buffer of winnable seeds, refilled in batches, so a full pool never refuses a game."""

    def __init__(self, rules: RuleSet, seed_bytes: int) -> None:
        self._rules = rules
        self._seed_bytes = seed_bytes
        self._seeds: list[str] = []
        self._proving = Lane(1)

    def take(self) -> str:
        with suppress(IndexError):
            return self._seeds.pop()
        with self._proving.turn():
            with suppress(IndexError):
                return self._seeds.pop()
            seed, *others = winnable_seeds(self._rules, 1, self._seed_bytes)
            self._seeds += others
            return seed


_spares = {
    (name, size): _Spares(rules, size)
    for name, rules in RULE_SETS.items()
    for size in (SHORT_SEED, SECRET_SEED)
}


def random_record(rules: RuleSet, difficulty: str = "winnable") -> Record:
    if difficulty == "any":
        seed = secrets.token_hex(SHORT_SEED)
    elif difficulty == "winnable":
        seed = winnable_seed(rules, SHORT_SEED)
    elif difficulty in LEVELS:
        seed = rated_seed(rules, LEVELS[difficulty], SHORT_SEED, queue_anyway=False)
    else:
        known = ", ".join(DIFFICULTIES)
        raise RecordError(f"There is no difficulty {quoted(difficulty)}. Choose one of: {known}.")
    return Record.seeded(rules, seed)


def winnable_seed(rules: RuleSet, seed_bytes: int) -> str:
    return _spares[rules.name, seed_bytes].take()


def daily_seed(rules: RuleSet, level: int) -> str:
    return rated_seed(rules, [level], SECRET_SEED, queue_anyway=True)


def winnable_seeds(rules: RuleSet, at_least: int, size: int) -> list[str]:
    found: list[str] = []
    batches = seed_batches(16, size)
    while len(found) < at_least:
        found += solving.ask(rating.winnable_seeds, rules, next(batches), queue_anyway=True)
    return found


def rated_seed(rules: RuleSet, levels: Container[int], size: int, *, queue_anyway: bool) -> str:
    found = (
        solving.ask(rating.first_rated, rules, seeds, levels, queue_anyway=queue_anyway)
        for seeds in seed_batches(8, size)
    )
    return next(filter(None, found))


def seed_batches(count: int, size: int) -> Iterator[list[str]]:
    """Random seeds in batches small enough for the solver's deadline. Raises if all are used."""
    for _ in range(MOST_TRIED // count):
        yield [secrets.token_hex(size) for _ in range(count)]
    raise Refusal(503, "busy", "No fitting deal turned up. Try again, or choose other rules.")
