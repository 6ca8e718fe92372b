"""How hard a deal is, and the search for a winnable one that is as hard as wanted."""

import random
from bisect import bisect_right
from collections.abc import Container, Iterable

from games.engine import Position, RuleSet, deal_of
from games.engine.cards import Cards
from games.solver.careless import LONGEST_GAME, careless_game
from games.solver.layouts import fits_of, is_cleared, layout_of
from games.solver.verdicts import QUICK, solve

LEVELS = range(1, 8)
GAMES = 100

# The values of `ease` that cut winnable deals into sevenths, as measured by
# `python -m benchmarks.ratings`.
_CUTS = {
    "classic": (8.818, 14.727, 20.771, 27.708, 34.793, 45.611),
    "open": (22.843, 27.839, 30.839, 33.847, 37.837, 42.832),
    "three-blind-mice": (42.858, 72.83, 94.823, 99.813, 99.816, 99.819),
    "scorpion": (-0.917, 1.912, 14.908, 31.444, 53.839, 82.683),
}


def careless_play(rules: RuleSet, deal: Cards, games: int = GAMES) -> tuple[int, int]:
    """The number of wins in `games` careless games, and their total number of moves."""
    fits = fits_of(rules)
    start = layout_of(fits, Position.dealt(rules, deal))
    chance = random.Random(0)
    played = [game for _ in range(games) if (game := list(careless_game(fits, start, chance)))]
    return sum(is_cleared(game[-1][1]) for game in played), sum(map(len, played))


def ease(rules: RuleSet, deal: Cards) -> float:
    """Careless wins, less a fraction for length: half of Three Blind Mice deals tie at 100.

    A quarter of Scorpion deals tie at 0. Among those, longer games count as easier.
    """
    wins, moves = careless_play(rules, deal)
    length = moves / (GAMES * LONGEST_GAME)
    return wins - length if wins else length - 1


def difficulty(rules: RuleSet, deal: Cards) -> int:
    """From 1 to 7, among the winnable deals of its rule set."""
    return LEVELS[-1] - bisect_right(_CUTS[rules.name], ease(rules, deal))


def winnable_seeds(rules: RuleSet, seeds: Iterable[str]) -> list[str]:
    return [seed for seed in seeds if _is_winnable(rules, deal_of(seed))]


def first_rated(rules: RuleSet, seeds: Iterable[str], levels: Container[int]) -> str | None:
    """The first seed whose deal is proved winnable, and has one of these difficulties."""
    for seed in seeds:
        deal = deal_of(seed)
        if _is_winnable(rules, deal) and difficulty(rules, deal) in levels:
            return seed
    return None


def _is_winnable(rules: RuleSet, deal: Cards) -> bool:
    return solve(rules, Position.dealt(rules, deal), QUICK).verdict == "winnable"
