"""From a win to its shared link, the board and the standings."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import open_more, press
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import WIN
from tests.support.remote import Remote

pytestmark = pytest.mark.worker

SHEET = "navigator.share = async (data) => { window.shared = data; };"


def win_as(page, site):
    remote, faster = Remote(site), Remote(site)
    game = remote.start_daily()
    faster.play(faster.start_daily(), WIN)
    remote.play(game, WIN)
    page.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in remote.cookies.items()]
    )
    page.goto(f"/games/{game}")


def test_a_win_is_shared_with_a_stranger_and_marked_on_the_boards(visit, site):
    page = visit(site, PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("delete Navigator.prototype.share")
    asked = []
    page.on("request", lambda request: "/results/" in request.url and asked.append(request.url))
    win_as(page, site)
    expect(page.locator("[data-result] [data-week]")).to_be_visible()
    expect(page.get_by_role("link", name="Side by side with the leader")).to_be_visible()
    assert len(asked) == 1
    open_more(page)
    expect(page.get_by_role("link", name="Choose a name")).to_be_visible()
    press(page, "Share")
    expect(page.locator("[data-shared]")).to_contain_text("Copied")
    text, link = page.evaluate("navigator.clipboard.readText()").rsplit("\n", 1)
    assert text.startswith("Farmer\u2019s Wife daily")

    stranger = visit(site)
    stranger.goto(link)
    expect(stranger.get_by_role("link", name="Go to the daily")).to_be_visible()
    image = stranger.locator('[property="og:image"]').get_attribute("content")
    assert stranger.request.get(image).headers["content-type"] == "image/jpeg"
    expect_accessible(stranger)

    page.goto("/leaderboards/")
    expect(page.locator("[data-bars] [data-mark]")).to_have_count(1)
    expect(page.locator("[data-gap]")).to_have_text(re.compile(r"^(.+ behind \d+\w\w)?$"))
    page.evaluate(f"() => {{ {SHEET} }}")
    press(page, "Share")
    page.wait_for_function("link => window.shared?.url === link", arg=link)
    expect_accessible(page)
    open_more(page)
    page.get_by_role("link", name="No guests").click()
    expect(page.locator("[data-placing]")).to_be_hidden()
    for tab, shown in [("Standings", "tr.own"), ("Day", "tr.own"), ("Calendar", ".stamp")]:
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.locator(shown)).to_be_visible()
        expect_accessible(page)


def test_a_held_win_is_told_on_the_result_panel(visit, new_site):
    site = new_site(MIN_MS_PER_MOVE="60000")
    page = visit(site)
    win_as(page, site)
    expect(page.locator("[data-result] [data-note]")).to_contain_text("was unusually fast")
