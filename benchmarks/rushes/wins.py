"""Wins are screened for copies, on a quiet day and on a busy one."""

import asyncio
import json
from itertools import islice

from benchmarks.copies import winning_lines
from benchmarks.rig import report
from benchmarks.strangers import bystander
from games.engine import RULE_SETS, deal_of
from tests.support.cases import SEED
from tests.support.processes import Site
from tests.support.remote import Remote

PER_SECOND, SECONDS = 8, 5
_MEASURE = "from benchmarks.busy_day import screening_ms; print(screening_ms({}))"


def _win(site: Site, line: tuple[str, ...]) -> None:
    player = Remote(site)
    with player.socket(f"/ws/games/{(game := player.start_daily())}") as socket:
        socket.receive("state")
        for seq, move in enumerate(line, start=1):
            socket.send({"type": "move", "seq": seq, "move": move})
        while socket.receive("moved")["status"] != "won":
            pass
    player.get(f"/results/{game}").raise_for_status()


async def screening(site: Site) -> bool:
    site.stop()
    few, many = json.loads(site.python(_MEASURE.format([100, 10_000])))
    figure = f"{many:.0f} ms at 10,000 winners, {many / few:.2f} times the {few:.0f} ms at 100"
    is_level = report("Screening a win", figure, many <= 1.5 * few)

    lines = winning_lines(RULE_SETS["classic"], deal_of(SEED))
    winners, wins = list(islice(lines, PER_SECOND * SECONDS)), []
    site.start()
    async with bystander(site.port, "/") as waits:
        for line in winners:
            wins.append(asyncio.create_task(asyncio.to_thread(_win, site, line)))
            await asyncio.sleep(1 / PER_SECOND)
        await asyncio.gather(*wins)
    figure = f"Today took {max(waits):.2f} s at most"
    return report(f"{PER_SECOND} wins a second", figure, max(waits) <= 0.5) and is_level
