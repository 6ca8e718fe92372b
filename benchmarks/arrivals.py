"""How long a newcomer on a slow connection waits for the first card."""

import os
import time
from statistics import median

from playwright.async_api import Browser, async_playwright

from benchmarks.rig import Rig, report
from benchmarks.slow_line import slow_line
from tests.support.processes import find_program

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
