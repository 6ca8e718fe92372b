"""Boards that stay true while they are open."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import open_more, press, second_window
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


_RESULTS = """
from datetime import *
from accounts.guests import new_guest
from accounts.models import Player
from games.models import DailyDeal, Game
from leaderboards import settling

def win(player, ms, **more):
    now, daily = datetime.now(UTC), DailyDeal.objects.earliest("date")
    Game.objects.create(
        player=player, rules=daily.rules, cards=daily.cards, started_at=now, outcome="won",
        expires_at=now + timedelta(minutes=15), time_ms=ms, moves=55, undos=0, is_pending=True,
        **(more or {"kind": "attempt", "daily": daily}),
    )
    settling.catch_up(now)

own = Player.objects.earliest("pk")
"""
_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def open_live(page, address):
    page.goto(address)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    expect(page.locator("[data-connection]")).to_have_text("Live")
    page.evaluate("window.neverReloaded = true")
    return page


@pytest.mark.worker
def test_every_part_of_an_open_page_follows_a_change(visit, new_site):
    site = new_site()
    page = visit(site, PHONE)
    page.goto("/account/")
    page.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in _named(site).items()]
    )
    sprints = "for _ in range(5): win(own, {}, kind='sprint', seed='a')"
    site.python(f"{_RESULTS}win(own, 90_000)\n{sprints.format(200_000)}")
    open_live(page, "/leaderboards/")
    ladder = open_live(page.context.new_page(), "/leaderboards/ladder")
    standings = open_live(page.context.new_page(), "/leaderboards/standings/week")
    open_more(page)
    page.get_by_role("link", name="Hattie", exact=True).focus()

    site.python(
        f"{_RESULTS}own.name = '<b>Bold'; own.save()\n"
        f"win(new_guest(), 30_000); win(new_guest(), 31_000)\n{sprints.format(100_000)}"
    )
    expect(page.locator("[data-summary]")).to_contain_text("0:30 to 0:35, with 2 wins")
    expect(page.locator("[data-placing]")).to_contain_text("3 of 3")
    expect(page.get_by_role("link", name="<b>Bold", exact=True)).to_be_focused()
    expect(page.get_by_role("link", name="No guests")).to_be_visible()
    expect(ladder.get_by_role("heading", name="Your average: 2:30")).to_be_visible()
    expect(ladder.locator("[data-average]")).to_have_text(["2:30"])
    expect(ladder.locator("tbody bdi")).to_have_text(["<b>Bold"])
    expect(standings.locator(".placing")).to_contain_text("3 of 3")
    assert all(tab.evaluate("window.neverReloaded") for tab in (page, ladder, standings))


def _named(site):
    window = Remote(site)
    window.post("/api/v1/account/name", {"name": "Hattie"})
    return window.cookies


def test_a_crowded_boards_reader_takes_turns_and_rests_while_hidden(visit, site):
    page, lines = visit(site), []
    page.clock.install()
    page.route_web_socket("**/ws/leaderboards/**", lambda line: lines.append(line))
    page.goto("/leaderboards/")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    page.evaluate("""() => {
      document.querySelector("[data-socket]").dataset.readers = 1000;
      Math.random = () => 0.5;
      window.asked = 0;
      window.fetch = async (address) => { asked += address === location.href; throw Error(); };
    }""")

    def asked_after(rounds):
        for _ in range(rounds):
            for total in range(8):
                lines[-1].send(f'{{"type": "leaderboard", "total": {1000 + total}}}')
            page.evaluate("0")
            page.clock.run_for(5000)
        return page.evaluate("asked")

    assert asked_after(4) == 0
    assert asked_after(14) == 2
    page.evaluate(_HIDE, True)
    assert asked_after(14) == 2
    page.evaluate(_HIDE, False)
    assert asked_after(6) == 3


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
