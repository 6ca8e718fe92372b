"""An event's round starts for a full room."""

import asyncio
import json
import random
import re
import time
from datetime import datetime

from benchmarks.lines import Line, dial, hang_up
from benchmarks.rig import report
from benchmarks.strangers import Stranger, bystander
from tests.support.processes import Site
from tests.support.remote import Remote

PLAYERS = 100


async def _next(line: Line, wanted: bytes) -> bytes:
    heard: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def hear(message: bytes) -> None:
        if wanted in message and not heard.done():
            heard.set_result(message)

    line.on_message = hear
    return await heard


async def _first_card(port: int, player: Stranger, lobby: Line) -> tuple[float, list[Line]]:
    """Follows the event's page to the table. Gives the seconds from the start to the cards."""
    event = json.loads(await _next(lobby, b'"phase":"countdown"'))
    zero = datetime.fromisoformat(event["next_at"]).timestamp()
    # As in scripts/races/call-to-table.js.
    await asyncio.sleep(random.random() * min(PLAYERS * 0.06, zero - time.time() - 3.5))
    _, page = await player.ask("GET", f"/events/{event['id']}")
    hang_up([lobby])
    [game] = re.findall(r'data-game="(\w+)"', page.decode())
    lanes, table = await asyncio.gather(
        dial(port, f"/ws/races/{event['race']}", player.session),
        dial(port, f"/ws/games/{game}?watchers=1&clock=1&wait=1", player.session),
    )
    if b'"state"' not in table.first.result() and not table.heard:
        await _next(table, b'"state"')
    return time.time() - zero, [lanes, table]


async def round_start(site: Site) -> bool:
    host, players = Remote(site), [Stranger(site.port) for _ in range(PLAYERS)]
    path = "/events/" + host.post("/api/v1/events", {"name": "Club night"}).json()["id"]
    for player in players:
        await player.ask("POST", f"/api/v1{path}/join")
    lobbies = [await dial(site.port, f"/ws{path}", player.session) for player in players]
    async with bystander(site.port, "/") as waits:
        coming = asyncio.gather(*map(_first_card, [site.port] * PLAYERS, players, lobbies))
        await asyncio.to_thread(host.post, f"/api/v1{path}/start")
        late, lines = zip(*await coming, strict=True)
        await asyncio.sleep(2)
    hang_up(line for pair in lines for line in pair)
    figure = f"cards {min(late):.2f} to {max(late):.2f} s in; Today took {max(waits):.2f} s at most"
    met = min(late) >= 0 and max(late) <= 1 and max(waits) <= 0.5
    return report(f"A round starts for {PLAYERS}", figure, met)
