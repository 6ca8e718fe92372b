"""What a newcomer costs the server, against the first release: in a browser, and bare."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from functools import partial

from playwright.async_api import Browser, async_playwright

from benchmarks.lines import dial, hang_up
from benchmarks.rig import Rig, cpu_us, report
from benchmarks.strangers import Stranger
from tests.support.processes import Site, find_program

_ROUNDS = 5


async def _in_browser(browser: Browser, site: Site) -> None:
    """With an empty cache: the front page, Start, and the table, each until it asks no more."""
    async with await browser.new_context() as context:
        page = await context.new_page()
        await page.goto(site.url, wait_until="networkidle")
        await page.locator('form[action="/daily/start"] button').first.click()
        await page.locator(".card-table [data-card]").first.wait_for()
        await page.wait_for_load_state("networkidle")


async def _bare(site: Site) -> None:
    stranger = Stranger(site.port)
    page = await stranger.start_by_form()
    assert b"data-result" in await stranger.ask("GET", page)
    hang_up([await dial(site.port, f"/ws{page}", stranger.session)])


async def _compare(
    servers: Rig, what: str, arrive: Callable[[Site], Awaitable[None]], count: int, target: float
) -> bool:
    """The two take turns, after one arrival each that loads templates and opens connections."""
    spent = {servers.product: 0.0, servers.release: 0.0}
    for site in spent:
        await arrive(site)
    for _ in range(_ROUNDS):
        for site in spent:
            before = cpu_us(site)
            for _ in range(count):
                await arrive(site)
            # Leaving is part of the cost.
            await asyncio.sleep(0.1)
            spent[site] += cpu_us(site) - before
    ours, released = (total / (_ROUNDS * count * 1000) for total in spent.values())
    figure = f"{ours:.1f} ms of CPU, {ours / released:.2f} of 0.1.0's {released:.1f}"
    return report(what, figure, ours <= target * released)


async def first_visit(servers: Rig) -> bool:
    program = find_program([os.environ.get("CHROMIUM", "chromium")], "chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        return await _compare(servers, "First visit", partial(_in_browser, browser), 1, 0.3)


async def bare_arrival(servers: Rig) -> bool:
    return await _compare(servers, "Bare arrival", _bare, 20, 0.6)
