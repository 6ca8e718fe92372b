"""The part of `make bench-solver` that measures odds, par and reviews."""

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from statistics import mean, median, quantiles
from typing import NamedTuple

from benchmarks.trials import careless_record, cpu_ms, dealt, wilson
from games.engine import RULE_SETS, Record, State, deal_of
from games.solver import review, solve, studies
from games.solver.careless import LONGEST_GAME
from games.solver.layouts import fits_of, identity, layout_of
from games.solver.odds import best_move
from games.solver.shortest import par_line


class Followed(NamedTuple):
    won: bool
    promised: float
    """The predicted chance of a win at the first move."""
    circled: bool
    cpu_s: float


def follow_the_odds(name: str, number: int) -> Followed:
    rules, start = RULE_SETS[name], time.process_time()
    trail, chances = [State.at(rules, dealt(rules, number))], []
    while len(trail) <= LONGEST_GAME and (best := best_move(trail)):
        trail.append(trail[-1].play(best.move))
        chances.append(best.chance)
    places = {identity(layout_of(fits_of(rules), state.position)) for state in trail}
    circled = len(places) < len(trail) or len(trail) > LONGEST_GAME
    promised = chances[0] if chances else 0
    return Followed(trail[-1].status == "won", promised, circled, time.process_time() - start)


def is_winnable(name: str, number: int) -> bool:
    return solve(RULE_SETS[name], dealt(RULE_SETS[name], number)).verdict == "winnable"


def report_odds(pool: Executor, games: int) -> None:
    fewer = max(1, games * 3 // 10)
    for name, size in (("classic", games), ("three-blind-mice", fewer), ("scorpion", fewer)):
        played = list(pool.map(partial(follow_the_odds, name), range(size)))
        won = sum(game.won for game in played)
        winnable = sum(pool.map(partial(is_winnable, name), range(size)))
        low, high = wilson(won, size)
        print(
            f"{name}, by the odds: won {won} of {size} ({low:.1%} to {high:.1%}), "
            f"{winnable} winnable, promised {mean(game.promised for game in played):.1%}, "
            f"circled in {sum(game.circled for game in played)}, "
            f"{mean(game.cpu_s for game in played):.1f} s a game",
            flush=True,
        )


def timed_par(name: str, number: int) -> tuple[bool, float]:
    start = time.process_time()
    line = par_line(RULE_SETS[name], deal_of(f"bench-{number}"))
    return line.is_shortest, (time.process_time() - start) * 1000


def report_par(pool: Executor, deals: int) -> None:
    winnable = [number for number in range(deals) if is_winnable("scorpion", number)]
    for name, numbers in (("classic", list(range(deals))), ("scorpion", winnable)):
        if found := list(pool.map(partial(timed_par, name), numbers)):
            proofs, times = zip(*found, strict=True)
            print(
                f"{name}: par proved for {sum(proofs)} of {len(found)}, in {median(times):.0f} ms"
            )


def lost_games(name: str) -> Iterator[Record]:
    """Careless games on deals that are not proved lost."""
    for number in count():
        record = careless_record(RULE_SETS[name], number)
        trail = record.trail()
        if not trail[-1].is_over and solve(record.rules, trail[0].position).verdict != "unwinnable":
            yield record


def report_blame(pool: Executor, games: int) -> None:
    found = list(pool.map(review, islice(lost_games("three-blind-mice"), games)))
    lost = [each for each in found if each.verdicts[-1] != "winnable"]
    named = sum(each.decided and each.losing_move is not None for each in lost)
    print(f"three-blind-mice: the losing move named in {named} of {len(lost)} lost games")


def whole_study(record: Record) -> None:
    studies.completed(record, studies.judged(record))


def report_reviews(games: int) -> None:
    """Lost careless games, stretched to 80 entries by undoing the last moves and redoing them."""
    records = []
    for record in islice((each for each in lost_games("classic") if len(each.moves) > 20), games):
        moves = record.moves
        while len(moves) < 79:
            back = min(5, (80 - len(moves)) // 2)
            moves += ("undo",) * back + record.moves[-back:]
        records.append(replace(record, moves=moves))
    for name, work in (("First findings", studies.first_findings), ("Whole review", whole_study)):
        times = [cpu_ms(work, record) for record in records]
        print(
            f"{name} of {games} games: median {median(times):.0f} ms, "
            f"90th percentile {quantiles(times, n=10)[-1]:.0f} ms, most {max(times):.0f} ms",
            flush=True,
        )
