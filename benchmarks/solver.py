"""`make bench-solver`: how much the solver decides, and how fast."""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks import coach
from benchmarks.trials import careless_record, cpu_ms, dealt, wilson
from games.engine import RULE_SETS
from games.solver import solve


def deal_verdict(name: str, number: int) -> str:
    return solve(RULE_SETS[name], dealt(RULE_SETS[name], number)).verdict


def midgame_verdict(name: str, number: int) -> str:
    state = random.Random(-number).choice(careless_record(RULE_SETS[name], number).trail())
    return solve(state.rules, state.position).verdict


def report_speed(deals: int) -> None:
    rules = RULE_SETS["classic"]
    times = [cpu_ms(solve, rules, dealt(rules, number)) for number in range(deals)]
    print(f"Median of {deals} deals: {median(times):.1f} ms")


def report_verdicts(pool: Executor, deals: int, positions: int) -> None:
    for name in RULE_SETS:
        found = Counter(pool.map(partial(deal_verdict, name), range(deals), chunksize=50))
        low = wilson(found["winnable"], deals)[0]
        high = wilson(found["winnable"] + found["unknown"], deals)[1]
        decided = 1 - found["unknown"] / deals
        print(f"{name}: {dict(found)}, decided {decided:.2%}, winnable {low:.2%} to {high:.2%}")
        found = Counter(pool.map(partial(midgame_verdict, name), range(positions), chunksize=20))
        decided = 1 - found["unknown"] / positions
        print(f"{name} in careless games: {dict(found)}, decided {decided:.2%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--positions", type=int, default=2_000)
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--processes", type=int, default=2)
    parts = ["speed", "reviews", "verdicts", "par", "blame", "odds"]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        reports: dict[str, Callable[[], None]] = {
            "speed": partial(report_speed, min(200, options.deals)),
            "reviews": partial(coach.report_reviews, min(100, options.games)),
            "verdicts": partial(report_verdicts, pool, options.deals, options.positions),
            "par": partial(coach.report_par, pool, options.games),
            "blame": partial(coach.report_blame, pool, min(200, options.games)),
            "odds": partial(coach.report_odds, pool, options.games),
        }
        for part in options.only:
            reports[part]()


if __name__ == "__main__":
    main()
