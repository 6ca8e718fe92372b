"""Watch's table, which plays by itself."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press

_HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_WINNER_AND_PLAYER = """
import json
from django.test import Client
from django.utils import timezone
from accounts.guests import new_guest
from games.actions import dailies
from tests.support.cases import WIN
from tests.support.visitors import store_moves

winner, player = new_guest(), new_guest()
store_moves(dailies.start_attempt(winner, timezone.now()).public_id, WIN)
# The last move is stamped late, so the game counts as moving for as long as the test takes.
store_moves(dailies.start_attempt(player, timezone.now()).public_id, WIN[:2], 600_000)
cookies = []
for each in (winner, player):
    client = Client()
    client.force_login(each)
    cookies.append({name: cookie.value for name, cookie in client.cookies.items()})
print(json.dumps(cookies))
"""


def test_watch_plays_on_an_empty_site_rests_when_it_should_and_prefers_live_games(visit, new_site):
    site = new_site()
    page = visit(site, PHONE)
    page.clock.install()
    page.goto("/live")
    line, moves = page.locator("[data-line]"), page.locator("[data-moves]")
    expect(line).to_contain_text("The solver wins")
    expect(moves).to_have_text(re.compile("[1-9]"))
    expect(page.locator("[data-table] [data-card]").first).to_be_visible()

    def expect_rest():
        before = moves.text_content()
        page.clock.fast_forward(5000)
        assert moves.text_content() == before

    press(page, "Pause")
    expect_rest()
    press(page, "Play")
    page.evaluate(_HIDE, True)
    expect_rest()
    page.evaluate(_HIDE, False)
    resting = moves.text_content()
    expect(moves).not_to_have_text(resting)

    def one_move_long(route):
        answer = route.fetch().json()
        del answer["recording"]["moves"][1:]
        route.fulfill(json=answer)

    page.route("**/live/shows?*", one_move_long, times=1)
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(moves).to_have_text("0 moves")
    expect_rest()
    press(page, "Play")
    with page.expect_request("**/live/shows?*"):
        expect(moves).to_have_text("1 move")
        page.clock.fast_forward(3000)

    winner, player = json.loads(site.python(_WINNER_AND_PLAYER))
    other = visit(site)
    for each, cookies in ((page, winner), (other, player)):
        each.context.add_cookies(
            [{"name": name, "value": text, "url": site.url} for name, text in cookies.items()]
        )
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    expect(line).to_contain_text("is playing the daily")
    expect(moves).to_have_text("2 moves")
    page.clock.fast_forward(31_000)
    expect(line).to_contain_text("won in 0:55.")
    press(page, "Next")
    expect(line).to_contain_text("is playing the daily")

    other.goto(line.get_attribute("href"))
    press(other, "Resign")
    press(other, "Yes, resign")
    expect(line).to_contain_text("won in 0:55.")
