"""Many players at once: their latency, their memory, and their arrival at midnight."""

import asyncio
import gc
import json
import time
from itertools import cycle
from statistics import median, quantiles

from benchmarks.lines import Line, dial, dial_all, hang_up, until
from benchmarks.moves import ROUNDS
from benchmarks.rig import Rig, report, resident_kb
from benchmarks.strangers import Stranger

PLAYERS = 5000
ARRIVALS = 1000
_SECONDS = 10


async def _connect(servers: Rig, seats: list[tuple[str, str]]) -> list[Line]:
    addresses = [(f"/ws/games/{game}", session) for game, session in seats]
    lines = await dial_all(servers.product.port, addresses)
    for line in lines:
        line.seq = json.loads(line.first.result())["seq"]
    return lines


async def _p99(lines: list[Line], per_second: int) -> float:
    """The p99 latency in ms, timed from each move's scheduled time so that stalls count."""
    # Freeze the GC, or this process's own pauses would count as the server's.
    gc.collect()
    gc.freeze()
    start, times, turns = time.perf_counter(), [], cycle(lines)
    for number in range(per_second * _SECONDS):
        due, line = start + number / per_second, next(turns)
        if (wait := due - time.perf_counter()) > 0:
            await asyncio.sleep(wait)

        def note(_: bytes, due: float = due) -> None:
            times.append((time.perf_counter() - due) * 1000)

        line.on_message = note
        line.send_move()
    await until(lambda: len(times) == per_second * _SECONDS)
    return quantiles(times, n=100)[-1]


async def crowd(servers: Rig) -> bool:
    site, seats = servers.product, servers.seats(PLAYERS)
    hang_up(await _connect(servers, seats[:50]))
    empty = resident_kb(site)
    lines = await _connect(servers, seats[: PLAYERS // 10])
    few = median([await _p99(lines, 200) for _ in range(ROUNDS)])
    lines += await _connect(servers, seats[PLAYERS // 10 :])
    many = median([await _p99(lines, 2000) for _ in range(ROUNDS)])
    sizes = [resident_kb(site)]
    for _ in range(3):
        hang_up(lines)
        await asyncio.sleep(4)
        lines = await _connect(servers, seats)
        sizes.append(resident_kb(site))
    hang_up(lines)
    figure = f"p99 {many:.0f} ms, against {few:.1f} ms for a tenth; no error"
    is_quick = report(f"{PLAYERS:,} players, 2,000 moves a second", figure, many <= 50)
    each = (sizes[0] - empty) / PLAYERS
    rounds = ", ".join(f"{size / 1000:.0f}" for size in sizes)
    figure = f"{each:.0f} KB a player; {rounds} MB in four rounds of connecting"
    return report("Memory", figure, each <= 60 and sizes[-1] <= 1.03 * sizes[1]) and is_quick


async def midnight(servers: Rig) -> bool:
    """New guests all start the daily and open its socket. Every tenth uses the API."""
    site = servers.product
    date = site.python(
        "from games.models import DailyDeal; print(DailyDeal.objects.earliest('date').date)"
    ).strip()
    watchers = await dial_all(site.port, [(f"/ws/leaderboards/daily/{date}", "")] * ARRIVALS)
    start = time.perf_counter()

    async def arrive(number: int) -> tuple[Line, float, float]:
        await asyncio.sleep(due := number * (_SECONDS - 1) / ARRIVALS)
        stranger = Stranger(site.port)
        page = await (stranger.start_by_form() if number % 10 else stranger.start_by_api())
        line = await dial(site.port, f"/ws{page}", stranger.session)
        on_clock = json.loads(line.first.result())["elapsed_ms"] / 1000
        return line, time.perf_counter() - start - due, on_clock

    arrivals = await asyncio.gather(*map(arrive, range(ARRIVALS)))
    lines, waits, on_clock = zip(*arrivals, strict=True)
    seconds = time.perf_counter() - start
    pressed = [each for number, each in enumerate(on_clock) if number % 10]
    deals = {json.dumps(json.loads(line.first.result())["opening"]) for line in lines}
    hang_up([*lines, *watchers])
    counts = site.python(
        "from games.models import Game; ranked = Game.objects.filter(kind='attempt')\n"
        "print(ranked.count(), ranked.values('player').distinct().count())"
    ).split()
    figure = (
        f"all at the table in {seconds:.1f} s, after a median wait of {median(waits):.2f} s, "
        f"of which {median(pressed):.2f} s on the clock (at most {max(pressed):.2f}), "
        f"or {median(on_clock[::10]):.2f} s for a program; "
        f"no error, {len(deals)} deal, {counts[0]} attempts by {counts[1]} players"
    )
    met = len(deals) == 1 and counts == [str(ARRIVALS)] * 2
    return report(f"{ARRIVALS:,} starts while {ARRIVALS:,} watch", figure, met)
