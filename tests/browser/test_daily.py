"""The daily challenge, from the front page to the replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, open_more, press, view_after
from tests.browser.table import click, drag, expect_position
from tests.support.cases import WIN

pytestmark = pytest.mark.worker

WRONG_DATE = """
const Real = Date;
globalThis.Date = class extends Real {
  constructor(...given) { super(...(given.length ? given : [0])); }
  static now() { return 0; }
};
"""


def test_a_win_reaches_another_browsers_leaderboard_and_can_be_replayed(visit, new_site):
    site = new_site()
    player, onlooker = visit(site), visit(site)
    onlooker.goto("/leaderboards/")
    expect(onlooker.locator("[data-connection]")).to_have_text("Live")
    expect(onlooker.get_by_text("Nobody has won yet")).to_be_visible()
    onlooker.evaluate("window.neverReloaded = true")

    player.goto("/")
    press(player, "Play the daily")
    expect_position(player, view_after([]))
    # The last two collections win by themselves, so the table sends them.
    for number, move in enumerate(WIN[:-2], start=1):
        (drag if number % 2 else click)(player, move)
        if number == 20:
            player.reload()
        if number < len(WIN) - 2:
            expect_position(player, view_after(WIN[:number]))

    result = player.locator("[data-result]")
    expect(result).to_contain_text("You won")
    expect(result).to_be_visible()
    expect(result).to_contain_text("1st of 1")
    expect(result.locator("[data-week] .stamp")).to_have_count(1)
    assert len(result.inner_text().split()) <= 45
    assert result.locator(":is(a, button, summary):visible").count() <= 5
    time = result.locator('[data-field="time"]').inner_text()
    name = player.request.get("/api/v1/me").json()["player"]["name"]
    row = onlooker.locator("[data-rows] tr")
    expect(row).to_contain_text(name)
    expect(row).to_contain_text(time)
    assert onlooker.evaluate("window.neverReloaded")

    result.get_by_role("link", name="Leaderboard").click()
    expect(player.locator("tr.own")).to_contain_text(time)
    player.get_by_role("link", name=f"Replay of {name}").click()
    expect_position(player, view_after([]))
    player.get_by_label("Speed").select_option("4")
    press(player, "Play")
    expect(player.get_by_role("slider")).to_have_value(str(len(WIN)), timeout=120_000)
    expect(player.locator("[data-foundation] .playing-card")).to_have_count(52)
    expect(player.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_an_attempt_is_resumed_and_then_resigned_on_a_phone(visit, site):
    page = visit(site, PHONE)
    page.goto("/")
    expect(page.get_by_role("button", name="Play the daily")).to_be_in_viewport(ratio=1)
    press(page, "Play the daily")
    expect_position(page, view_after([]))
    page.go_back()
    page.get_by_role("link", name="Resume the daily").click()
    press(page, "Resign")
    press(page, "Keep playing")
    expect_unsent(page, 0)
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator("[data-result]")).to_contain_text("You resigned")
    open_more(page)
    press(page, "Practise this deal")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Practice")
    expect_position(page, view_after([]))


def test_the_clocks_ignore_the_devices_date(page):
    page.add_init_script(WRONG_DATE)
    page.goto("/")
    expect(page.locator("[data-left]")).to_have_text(re.compile(r"^1?\d:\d\d:\d\d$"))
    press(page, "Play the daily")
    expect(page.locator("[data-clock]")).to_have_text(re.compile(r"^\d:(?!00)\d\d$"))
