"""Measures the difficulty thresholds in games/solver/rating.py. Arguments are rule set names."""

import sys
from itertools import count, islice
from math import ceil
from statistics import quantiles

from games.engine import RULE_SETS, deal_of
from games.solver.rating import LEVELS, ease, winnable_seeds

DEALS = 350


def main() -> None:
    for rules in [RULE_SETS[name] for name in sys.argv[1:] or RULE_SETS]:
        seeds = (seed for number in count() for seed in winnable_seeds(rules, [f"cuts-{number}"]))
        eases = [ease(rules, deal_of(seed)) for seed in islice(seeds, DEALS)]
        # Just below each cut, since many deals can share its exact value.
        cuts = tuple(
            (ceil(cut * 1000 - 1e-6) - 1) / 1000 for cut in quantiles(eases, n=len(LEVELS))
        )
        print(f'"{rules.name}": {cuts},', flush=True)


if __name__ == "__main__":
    main()
