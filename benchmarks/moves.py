"""What one move costs: the server's CPU when saturated, and the round trip when alone."""

import asyncio
import time
from statistics import median

from benchmarks.lines import Line, dial, dial_all, hang_up
from benchmarks.rig import Rig, cpu_us, report
from tests.support.processes import Site

KINDS = ("games", "echo", "textbook")
BUSY_SOCKETS = 200
ROUNDS = 3
_SECONDS = 2

Address = tuple[str, str]
"""A socket's path, and the session of its player."""


async def _saturated(site: Site, addresses: list[Address]) -> float:
    lines = await dial_all(site.port, addresses)
    before, end = cpu_us(site), time.perf_counter() + _SECONDS

    async def play(line: Line) -> None:
        while time.perf_counter() < end:
            await line.move()

    await asyncio.gather(*map(play, lines))
    spent = cpu_us(site) - before
    hang_up(lines)
    return spent / sum(line.seq for line in lines)


async def _lone(site: Site, address: Address) -> float:
    line = await dial(site.port, *address)
    times = []
    for _ in range(100):
        await asyncio.sleep(0.005)
        times.append(await line.move())
    hang_up([line])
    return median(times)


def _entrants(servers: Rig) -> dict[str, tuple[Site, list[Address]]]:
    """Each kind's server, and a new game for each socket of each round."""
    count = ROUNDS * (BUSY_SOCKETS + 1)
    ours = servers.seats(2 * count)

    def at(route: str, seats: list[tuple[str, str]]) -> list[Address]:
        return [(f"/ws/{route}/{game}", session) for game, session in seats]

    return {
        "games": (servers.product, at("games", ours[:count])),
        "echo": (servers.plain, at("echo", ours[count:])),
        "textbook": (servers.plain, at("textbook", ours[count:])),
    }


async def compare(servers: Rig, database: str) -> bool:
    """Runs the three servers in turn. Returns whether the targets were met."""
    entrants = _entrants(servers)
    runs: dict[str, list[tuple[float, float]]] = {kind: [] for kind in KINDS}
    for _ in range(ROUNDS):
        for kind, (site, addresses) in entrants.items():
            trip = await _lone(site, addresses.pop())
            cost = await _saturated(site, [addresses.pop() for _ in range(BUSY_SOCKETS)])
            runs[kind].append((cost, trip))
            await asyncio.sleep(0.3)
    cpu, lone = ({kind: median(run[at] for run in runs[kind]) for kind in KINDS} for at in (0, 1))
    ours, echo, textbook = cpu.values()
    is_cheap = report(
        f"CPU per move, {database}",
        f"{ours:.0f} µs, {ours / echo:.2f} of the echo's {echo:.0f}, "
        f"and {ours / textbook:.3f} of the textbook's {textbook:.0f}",
        ours <= 0.7 * echo and ours <= textbook / 10,
    )
    ours, *_, textbook = lone.values()
    figure = f"{ours:.2f} ms, {ours / textbook:.2f} of the textbook's {textbook:.2f}"
    return report(f"Lone move, {database}", figure, ours <= textbook / 2) and is_cheap


async def reconnecting(servers: Rig) -> bool:
    site, costs = servers.product, []
    for (game, session), moves in zip(servers.seats(2), (200, 2000), strict=True):
        line = await dial(site.port, f"/ws/games/{game}", session)
        for _ in range(moves):
            await line.move()
        before = cpu_us(site)
        for _ in range(40):
            # Wait for the room to close, so that each connection replays the whole log.
            hang_up([line])
            await asyncio.sleep(0.03)
            line = await dial(site.port, f"/ws/games/{game}", session)
        costs.append((cpu_us(site) - before) / 40_000)
        hang_up([line])
    short, long = costs
    figure = f"{long:.1f} ms of CPU after 2,000 moves, {long / short:.1f} times that after 200"
    return report("Reconnecting", figure, long <= 10 * short)
