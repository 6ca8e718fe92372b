"""A leaderboard that was opened before its viewer began to play."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.cases import WIN
from tests.support.remote import Remote


def test_a_win_in_another_window_becomes_the_viewers_own_row(visit, new_site):
    site = new_site()
    page = visit(site, PHONE)
    page.goto("/leaderboards/")
    expect(page.locator("[data-connection]")).to_have_text("Live")

    window = Remote(site)
    game = window.start_daily()
    page.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in window.cookies.items()]
    )
    window.play(game, WIN)
    expect(page.locator("[data-rows] tr.own")).to_have_attribute("data-game", game)
