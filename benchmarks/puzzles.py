"""How fast puzzles are mined and refereed, and how hard they are."""

import statistics
import sys
import time
from collections import Counter
from itertools import count

from games.engine import RULE_SETS
from games.solver import solve
from games.solver.puzzle_mining import Found, mine
from games.solver.puzzle_rulings import rule

PUZZLES = 60


def _ruling_times_ms(found: Found) -> list[float]:
    """The time of each ruling along the solver's line, until the puzzle is solved."""
    start, times = found.record.trail()[-1], []
    for state in start.trail(solve(start.rules, start.position).moves)[1:]:
        began = time.process_time()
        ruling = rule(start.rules, start.position, found.trap, state.position)
        times.append(1000 * (time.process_time() - began))
        if ruling == "solved":
            break
    return times


def main() -> None:
    for name in sys.argv[1:] or RULE_SETS:
        rules = RULE_SETS[name]
        seeds, began = count(), time.process_time()
        batch = mine(rules, (f"bench-{number}" for number in seeds), PUZZLES)
        each_s = (time.process_time() - began) / PUZZLES
        low, *_, high = statistics.quantiles(grades := [each.grade for each in batch], n=10)
        tries = [_ruling_times_ms(found) for found in batch]
        slow_ms = statistics.quantiles([ms for times in tries for ms in times], n=10)[-1]
        print(f"{name}: {PUZZLES} puzzles from {next(seeds):,} deals, {each_s:.2f} s of CPU each")
        print(f"  grades: median {statistics.median(grades):.0f}, 80% in {low:.0f} to {high:.0f}")
        print(f"  themes: {dict(Counter(found.theme for found in batch).most_common())}")
        print(f"  moves to solve: median {statistics.median(map(len, tries)):.0f}")
        print(f"  a ruling: {slow_ms:.0f} ms of CPU at the 90th percentile")


if __name__ == "__main__":
    main()
