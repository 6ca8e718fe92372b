"""From the front page to the first card, in a browser: the wait, and what it costs the server."""

import asyncio
import os
import time
from statistics import median

from playwright.async_api import Browser, BrowserContext, Page, async_playwright

from benchmarks.lines import dial, hang_up
from benchmarks.rig import Rig, cpu_us, report
from benchmarks.slow_line import slow_line
from tests.support.processes import Site, find_program

LATENCY_MS = 300
MOST_REQUESTS = 20


async def _start_daily(page: Page, url: str) -> None:
    await page.add_init_script("localStorage.setItem('setting:warmup', 'done')")
    await page.goto(url)
    await page.locator('form[action="/daily/start"] button').first.click()
    await page.locator(".card-table [data-card]").first.wait_for()


async def to_first_card(browser: Browser, url: str) -> tuple[float, int]:
    """The seconds and the requests from the front page to the first card, with an empty cache."""
    async with await browser.new_context() as context:
        page, requests, start = await context.new_page(), [], time.perf_counter()
        page.on("request", lambda request: requests.append(request.url))
        await _start_daily(page, url)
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


async def cpu_ms(context: BrowserContext, site: Site, session: str = "") -> float:
    """The server's CPU for one arrival, by a stranger or with a player's session."""
    await context.clear_cookies()
    if session:
        await context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    async with await context.new_page() as page:
        before = cpu_us(site)
        await _start_daily(page, site.url)
        await asyncio.sleep(0.1)
        return (cpu_us(site) - before) / 1000


async def arrival(servers: Rig) -> bool:
    """A returning player has a filled cache, a league, and wins on the days before."""
    site, first, returning = servers.product, [], []
    program = find_program([os.environ.get("CHROMIUM", "chromium")], "chromium")
    # In a crowd, the board's feed is already running.
    watcher = await dial(site.port, "/ws/leaderboards/daily/today")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        for session in servers.made["yet_to_play"][:9]:
            async with await browser.new_context() as context:
                first.append(await cpu_ms(context, site))
                returning.append(await cpu_ms(context, site, session))
    hang_up([watcher])
    figure = f"{median(first):.0f} ms of CPU at first, and {median(returning):.0f} ms on returning"
    return report("An arrival", figure, True)
