"""`make bench-live`: a move to 1,000 spectators, a 50-player race and a 100-player event."""

import asyncio
import time
from bisect import bisect_left
from statistics import median

from benchmarks.lines import Line, dial, dial_all, hang_up, until
from benchmarks.rig import Rig, cpu_us, report, rig
from tests.support.remote import Remote

SPECTATORS = 1000
RACERS = 50
EVENT_PLAYERS = 100


async def _deliver(servers: Rig, kind: str, moves: int) -> tuple[float, float]:
    """CPU per move per spectator, and the share of moves that the player heard of first."""
    site, [(game, session)] = servers.server(kind), servers.seats(1)
    path = f"/ws/{kind}/{game}"
    player = await dial(site.port, path, session)
    spectators = await dial_all(site.port, [(path, "")] * SPECTATORS)
    before, first = cpu_us(site), 0
    for seq in range(1, moves + 1):
        answered = asyncio.Event()

        def on_answer(_: bytes, seq: int = seq, answered: asyncio.Event = answered) -> None:
            nonlocal first
            first += all(line.heard < seq for line in spectators)
            answered.set()

        player.on_message = on_answer
        player.send_move()
        await answered.wait()
        await until(lambda: all(line.heard == player.seq for line in spectators))
    spent = cpu_us(site) - before
    hang_up([player, *spectators])
    await asyncio.sleep(3)
    return spent / moves / SPECTATORS, first / moves


async def spectators(servers: Rig) -> bool:
    runs = [
        (await _deliver(servers, "games", 60), await _deliver(servers, "textbook", 10))
        for _ in range(3)
    ]
    ours, plain = (median(run[side][0] for run in runs) for side in (0, 1))
    first = min(run[0][1] for run in runs)
    figure = (
        f"{ours:.0f} µs a socket against {plain:.0f} for group_send, {ours / plain:.2f} times; "
        f"the player heard first in {first:.0%} of moves"
    )
    return report(f"A move to {SPECTATORS:,} spectators", figure, ours <= plain / 5)


async def race(servers: Rig) -> bool:
    site = servers.product
    racers = [Remote(site) for _ in range(RACERS)]
    path = "/races/" + racers[0].post("/api/v1/races").json()["id"]
    site.python(
        "from games.models import DailyDeal, Race\n"
        "Race.objects.update(cards=DailyDeal.objects.earliest('date').cards)"
    )
    for racer in racers:
        racer.post(f"/api/v1{path}/join")
    racers[0].post(f"/api/v1{path}/start")
    watcher = await dial(site.port, f"/ws{path}")
    await until(lambda: watcher.heard)
    games = [racer.get(f"/api/v1{path}").json()["game"] for racer in racers]
    sessions = [racer.cookies["sessionid"] for racer in racers]
    lines = await dial_all(site.port, zip((f"/ws/games/{g}" for g in games), sessions, strict=True))
    times: list[float] = []
    watcher.on_message = lambda _: times.append(time.perf_counter())

    async def play(line: Line, offset: float) -> None:
        await asyncio.sleep(offset)
        for _ in range(40):
            await line.move()
            await asyncio.sleep(0.2)

    await asyncio.gather(*(play(line, at / RACERS / 5) for at, line in enumerate(lines)))
    hang_up([watcher, *lines])
    most = max(bisect_left(times, start + 1) - at for at, start in enumerate(times))
    figure = f"{len(times)} updates for {40 * RACERS:,} moves, and at most {most} in any second"
    return report(f"A race of {RACERS}", figure, most <= 5)


async def event(servers: Rig) -> bool:
    """Each player has a table and its race open, and makes a move every 2.5 seconds."""
    site, host = servers.product, Remote(servers.product)
    path = "/events/" + host.post("/api/v1/events", {"name": "Bench", "rounds": 1}).json()["id"]
    players = [Remote(site) for _ in range(EVENT_PLAYERS)]
    for player in players:
        player.post(f"/api/v1{path}/join")
    site.python(
        "from friends.models import Event; from tests.support.cases import SEED\n"
        "Event.objects.update(next_seed=SEED)"
    )
    race = host.post(f"/api/v1{path}/start").json()["race"]
    await asyncio.sleep(6)
    games = [player.get(f"/api/v1{path}").json()["game"] for player in players]
    sessions = [player.cookies["sessionid"] for player in players]
    lines = await dial_all(site.port, zip((f"/ws/games/{g}" for g in games), sessions, strict=True))
    lanes = await dial_all(site.port, [(f"/ws/races/{race}", "")] * EVENT_PLAYERS)
    rooms = await dial_all(site.port, [(f"/ws{path}", "")] * EVENT_PLAYERS)

    async def play(line: Line, offset: float) -> None:
        await asyncio.sleep(offset)
        for _ in range(12):
            await line.move()
            await asyncio.sleep(2.5)

    before, began = cpu_us(site), time.perf_counter()
    await asyncio.gather(*(play(line, at * 2.5 / len(lines)) for at, line in enumerate(lines)))
    seconds = time.perf_counter() - began
    share = (cpu_us(site) - before) / 1e6 / seconds
    updates = min(line.heard for line in [*lanes, *rooms])
    hang_up([*lines, *lanes, *rooms])
    figure = f"{share:.2f} of a core for {seconds:.0f} s, and at least {updates} updates each"
    return report(f"An event of {EVENT_PLAYERS}, with as many spectators", figure, share < 1 / 3)


def main() -> None:
    with rig("PostgreSQL") as servers:
        met = [asyncio.run(measure(servers)) for measure in (spectators, race, event)]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
