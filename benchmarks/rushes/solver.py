"""A class asks for the solver at once, while others play on."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from benchmarks.coach import lost_games
from benchmarks.rig import report
from tests.support.cases import SEED, WIN
from tests.support.processes import Site
from tests.support.remote import Remote

CLASS = 30
_RIGHT = WIN[52]
_OFFER = "from tests.support.puzzles import offer_puzzle; print(offer_puzzle().public_id)"


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


async def easy_deals(site: Site) -> bool:
    def deal(player: Remote) -> int:
        return int(player.post("/api/v1/games", {"difficulty": "easy"}).status_code)

    began = time.perf_counter()
    with ThreadPoolExecutor(CLASS) as threads:
        refused = CLASS - list(threads.map(deal, [Remote(site) for _ in range(CLASS)])).count(200)
    figure = f"{refused} refused, and the last came after {time.perf_counter() - began:.1f} s"
    return report(f"{CLASS} easy deals", figure, not refused)


def _at_the_table(player: Remote, puzzle: str) -> dict[str, float]:
    """The seconds that a deal, a hint and a puzzle's move take. A refusal fails the run."""
    game = player.start_practice(seed=SEED)
    puzzle_game = player.post(f"/api/v1/puzzles/{puzzle}").raise_for_status().json()["id"]
    return {
        "deal": _seconds(player.start_practice),
        "hint": _seconds(lambda: player.post(f"/api/v1/games/{game}/hint").raise_for_status()),
        "puzzle move": _seconds(lambda: player.play(puzzle_game, [_RIGHT])),
    }


def _in_turn(site: Site, paths: list[str]) -> int:
    """Asks as the page's `callInTurn` does. Counts how often it shows a place in the queue."""
    shown = 0
    for path in paths:
        answer, tries = Remote(site).get(f"{path}&wait=false"), 0
        while answer.status_code == 503 and (tries := tries + 1) <= 4:
            answer, shown = Remote(site).get(path), shown + 1
        answer.raise_for_status()
    return shown


async def reviews_and_odds(site: Site) -> bool:
    puzzle, owner, games = site.python(_OFFER).strip(), Remote(site), []
    for record in islice(lost_games("classic"), CLASS):
        games.append(
            owner.start_practice(record=f"Seed: {record.seed}\nMoves: {' '.join(record.moves)}")
        )
        owner.play(games[-1], ["resign"])
    bystander = partial(_at_the_table, Remote(site), puzzle)
    alone, met = [bystander() for _ in range(18)][1:], []
    for name, parts in (
        ("reviews", ["review?partial=true", "review?partial=false"]),
        ("odds", ["odds?seq=5"]),
    ):
        began, beside = time.perf_counter(), list[dict[str, float]]()
        with ThreadPoolExecutor(CLASS) as threads:
            paths = ([f"/api/v1/games/{game}/{part}" for part in parts] for game in games)
            asked = [threads.submit(_in_turn, site, each) for each in paths]
            while wait(asked, timeout=1).not_done:
                beside += [bystander()] if len(beside) < len(alone) else []
        queued = sum(bool(each.result()) for each in asked)
        slower = {x: max(y[x] for y in beside) / max(y[x] for y in alone) for x in alone[0]}
        ratios = ", ".join(f"{kind} {ratio:.1f}" for kind, ratio in slower.items())
        figure = (
            f"done in {time.perf_counter() - began:.0f} s, and {queued} saw their place; "
            f"slowest of {len(beside)} against the slowest alone: {ratios}"
        )
        met.append(report(f"{CLASS} {name}", figure, max(slower.values()) <= 5))
    return all(met)
