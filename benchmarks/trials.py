"""The deals, games and arithmetic that the solver's benchmarks share."""

import random
import time
from collections.abc import Callable
from math import sqrt
from typing import Any

from games.engine import Position, Record, RuleSet, deal_of
from games.solver.careless import careless_game
from games.solver.layouts import fits_of, layout_of, spelled


def dealt(rules: RuleSet, number: int) -> Position:
    return Position.dealt(rules, deal_of(f"bench-{number}"))


def careless_record(rules: RuleSet, number: int) -> Record:
    fits = fits_of(rules)
    layout = layout_of(fits, dealt(rules, number))
    moves = []
    for step, following in careless_game(fits, layout, random.Random(number)):
        moves.append(spelled(layout, step))
        layout = following
    return Record.seeded(rules, f"bench-{number}", tuple(moves))


def cpu_ms(work: Callable[..., Any], *args: Any) -> float:
    start = time.process_time()
    work(*args)
    return (time.process_time() - start) * 1000


def wilson(wins: int, total: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (total + z * z)
    half = z * sqrt(wins * (total - wins) / total + z * z / 4) / (total + z * z)
    return centre - half, centre + half
