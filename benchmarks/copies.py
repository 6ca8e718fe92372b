"""`make bench-copies`: how many honest wins a busy day would hold as copies. All are simulated."""

import argparse
import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, count, islice

from games.engine import RULE_SETS, Position, RuleSet, deal_of
from games.engine.cards import Cards
from games.solver import likeness
from games.solver.careless import careless_game
from games.solver.layouts import fits_of, is_cleared, layout_of, spelled
from games.solver.rating import difficulty
from games.solver.search import search

DAYS = (("classic", "case-0"), ("classic", "2"), ("open", "2"))
_PATIENCE = 300


def winning_lines(rules: RuleSet, deal: Cards) -> Iterator[tuple[str, ...]]:
    """Simulated players' wins. Each plays once without undo, then searches as if undoing."""
    fits = fits_of(rules)
    start = layout_of(fits, Position.dealt(rules, deal))
    for player in count(1000):
        game = list(careless_game(fits, start, random.Random(player)))
        if game and is_cleared(game[-1][1]):
            layouts = [start, *(layout for _, layout in game)]
            yield tuple(map(spelled, layouts, (step for step, _ in game)))
        elif line := search(fits, start, _PATIENCE, -player - 10**6).moves:
            yield line


def holds(name: str, seed: str, winners: int) -> tuple[int, int]:
    """How many wins come near an earlier line, and how many of those count as copies."""
    rules, deal = RULE_SETS[name], deal_of(seed)
    solvers = likeness.solvers_lines(rules, deal)
    earlier: list[tuple[int, likeness.Placings]] = []
    near = held = 0
    for line in chain(solvers, islice(winning_lines(rules, deal), winners)):
        bits = likeness.as_bits(placed := likeness.placings(rules, deal, line))
        if len(earlier) >= len(solvers):
            fewest = likeness.fewest_shared(bits)
            close = [other for theirs, other in earlier if (bits & theirs).bit_count() >= fewest]
            near += bool(close)
            held += any(likeness.is_copy(placed, other) for other in close)
        earlier.append((bits, placed))
    return near, held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--winners", type=int, default=10_000)
    parser.add_argument("--processes", type=int, default=2)
    options, is_met = parser.parse_args(), True
    with ProcessPoolExecutor(options.processes) as pool:
        days = [pool.submit(holds, *day, options.winners) for day in DAYS]
        for (name, seed), day in zip(DAYS, days, strict=True):
            (near, held), level = day.result(), difficulty(RULE_SETS[name], deal_of(seed))
            is_met &= 1000 * held < options.winners
            print(f"{name}, difficulty {level}: of {options.winners:,}, {near} near, {held} held")
    raise SystemExit(not is_met)


if __name__ == "__main__":
    main()
