"""`make bench-solver`: how much the solver decides, and how fast."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from math import sqrt
from statistics import median, quantiles
from typing import Any

from benchmarks.plain_solver import plain_solve
from games.engine import RULE_SETS, Position, Record, RuleSet, deal_of
from games.solver import review, solve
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


def deal_verdict(name: str, number: int) -> str:
    return solve(RULE_SETS[name], dealt(RULE_SETS[name], number)).verdict


def midgame_verdict(name: str, number: int) -> str:
    state = random.Random(-number).choice(careless_record(RULE_SETS[name], number).trail())
    return solve(state.rules, state.position).verdict


def cpu_ms(work: Callable[..., Any], *args: Any) -> float:
    start = time.process_time()
    work(*args)
    return (time.process_time() - start) * 1000


def wilson(wins: int, total: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (total + z * z)
    half = z * sqrt(wins * (total - wins) / total + z * z / 4) / (total + z * z)
    return centre - half, centre + half


def report_speed(deals: int) -> None:
    rules = RULE_SETS["classic"]
    pairs = [
        (cpu_ms(solve, rules, position), cpu_ms(plain_solve, rules, position, 3000))
        for position in (dealt(rules, number) for number in range(deals))
    ]
    ours, plain = (median(times) for times in zip(*pairs, strict=True))
    print(f"Median of {deals} deals: {ours:.1f} ms, baseline {plain:.1f} ms, {plain / ours:.1f}x")


def report_reviews(games: int) -> None:
    """Lost careless games, stretched to 80 entries by undoing the last moves and redoing them."""
    records = (careless_record(RULE_SETS["classic"], number) for number in count())
    lost = (each for each in records if len(each.moves) > 20 and not each.trail()[-1].is_over)
    times = []
    for record in islice(lost, games):
        moves = record.moves
        while len(moves) < 79:
            back = min(5, (80 - len(moves)) // 2)
            moves += ("undo",) * back + record.moves[-back:]
        times.append(cpu_ms(review, replace(record, moves=moves)))
    slow = quantiles(times, n=10)[-1]
    print(f"Review of {games} games: median {median(times):.0f} ms, 90th percentile {slow:.0f} ms")


def report_verdicts(deals: int, positions: int, processes: int) -> None:
    with ProcessPoolExecutor(processes) as pool:
        for name in RULE_SETS:
            found = Counter(pool.map(partial(deal_verdict, name), range(deals), chunksize=50))
            low = wilson(found["winnable"], deals)[0]
            high = wilson(found["winnable"] + found["unknown"], deals)[1]
            decided = 1 - found["unknown"] / deals
            print(f"{name}: {dict(found)}, decided {decided:.2%}, winnable {low:.2%} to {high:.2%}")
            found = Counter(
                pool.map(partial(midgame_verdict, name), range(positions), chunksize=20)
            )
            decided = 1 - found["unknown"] / positions
            print(f"{name} in careless games: {dict(found)}, decided {decided:.2%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--positions", type=int, default=2_000)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    report_speed(min(200, options.deals))
    report_reviews(min(40, options.deals))
    report_verdicts(options.deals, options.positions, options.processes)


if __name__ == "__main__":
    main()
