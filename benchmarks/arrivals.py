"""What a newcomer costs: in a browser on a slow connection, and with bare requests."""

import asyncio
import os
import time
from statistics import median

from playwright.async_api import Browser, async_playwright

from benchmarks.lines import dial, hang_up
from benchmarks.rig import Rig, cpu_us, report
from benchmarks.slow_line import slow_line
from benchmarks.strangers import Stranger
from tests.support.processes import Site, find_program

LATENCY_MS = 300
MOST_REQUESTS = 20


async def to_first_card(browser: Browser, url: str) -> tuple[float, int]:
    """The seconds and the requests from the front page to the first card, with an empty cache."""
    async with await browser.new_context() as context:
        page, requests, start = await context.new_page(), [], time.perf_counter()
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(url)
        await page.locator('form[action="/daily/start"] button').first.click()
        await page.locator(".card-table [data-card]").first.wait_for()
        return time.perf_counter() - start, sum(each.startswith(url) for each in requests)


async def first_visit(servers: Rig) -> bool:
    program = find_program([os.environ.get("CHROMIUM", "chromium")], "chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        with slow_line(servers.product.port, LATENCY_MS) as url:
            times, requests = zip(
                *[await to_first_card(browser, url) for _ in range(5)], strict=True
            )
    figure = f"{max(requests)} requests, {median(times):.1f} s at {LATENCY_MS} ms"
    return report("To the first card", figure, max(requests) <= MOST_REQUESTS)


async def arrive(site: Site) -> None:
    stranger = Stranger(site.port)
    page = await stranger.start_by_form()
    assert b"data-result" in await stranger.ask("GET", page)
    hang_up([await dial(site.port, f"/ws{page}", stranger.session)])


async def bare_arrival(servers: Rig) -> bool:
    # The first arrival loads templates and opens connections.
    await arrive(site := servers.product)
    before = cpu_us(site)
    for _ in range(100):
        await arrive(site)
    await asyncio.sleep(0.1)
    return report("Bare arrival", f"{(cpu_us(site) - before) / 100_000:.1f} ms of CPU", True)
