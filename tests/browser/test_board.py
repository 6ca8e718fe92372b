"""A leaderboard that was opened before its viewer began to play."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press, second_window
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


def test_pages_left_open_move_on_at_the_midnight_that_ends_a_week(visit, new_site):
    site = new_site()
    page = visit(site)
    page.clock.install()
    page.goto("/leagues/")
    page.get_by_label("League name").fill("Night owls")
    page.get_by_label("Your name").fill("Night Owl")
    press(page, "Start the league")
    expect(page.get_by_role("heading", name="Night owls")).to_be_visible()
    prelude = "from datetime import *; from games.models import DailyDeal as D\n"
    site.python(f"{prelude}D.objects.update(date=date(2099, 1, 4))")
    window = second_window(page, site)
    window.play(window.start_daily(), WIN)
    words = {
        page.url: ('[data-fresh="week"] .time', "100", "0"),
        "/": (".eyebrow time", "Sunday 4 January", "Monday 5 January"),
        "/leaderboards/": ("[data-total]", "1 winner", "0 winners"),
        "/leaderboards/standings/week": ("h1", "29 Dec to 4 Jan 2099", "5 Jan to 11 Jan 2099"),
    }
    parts = {}
    for address, (selector, before, after) in words.items():
        tab = page.context.new_page()
        tab.goto(address)
        expect(tab.locator(selector)).to_have_text(before)
        parts[tab.locator(selector)] = after

    site.python(f"{prelude}D.objects.update(closes_at=datetime.now(UTC))")
    page.clock.fast_forward("24:00:00")
    for part, after in parts.items():
        expect(part).to_have_text(after)
