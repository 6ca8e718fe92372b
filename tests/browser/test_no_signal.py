"""Practice that loses its signal keeps one clock and one log."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import (
    expect_unsent,
    open_practice,
    press,
    second_window,
    stored_moves,
    view_after,
)
from tests.browser.table import expect_position, tap
from tests.browser.test_offline import deal, history, kept, play
from tests.support.cases import WIN
from tests.support.processes import wait_until

pytestmark = pytest.mark.worker

LAST = max(index for index, move in enumerate(WIN) if not move.endswith(">F"))
"""The page makes the collections after this move by itself."""


@contextmanager
def no_signal(page):
    """The route also cuts off the worker, which `set_offline` may not."""
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)
    yield
    page.context.unroute("**/*")
    page.context.set_offline(False)


def server_clock(window, game):
    with window.socket(f"/ws/games/{game}") as socket:
        state = socket.receive("state")
    return state["paused"], state["elapsed_ms"]


def test_a_pause_and_a_win_keep_the_times_that_the_player_saw(visit, site):
    page = visit(site, PHONE)
    game = open_practice(page, WIN[:LAST])
    window = second_window(page, site)
    with no_signal(page):
        press(page, "Pause")
        [seen] = kept(page, "seen:")
        paused_ms = round(seen["game"]["elapsed_ms"])
        page.goto("/offline")
        wait_until(lambda: server_clock(window, game)[1] > paused_ms + 1000, "time to pass")
    page.goto(f"/games/{game}")
    wait_until(lambda: server_clock(window, game) == (True, paused_ms), "the pause to arrive")
    expect(page.locator("[data-clock]")).to_have_text(f"0:{paused_ms // 1000:02}")

    with page.expect_response("**/resume*"):
        press(page, "Resume")
    with no_signal(page):
        expect(page.locator("[data-game]")).to_have_attribute("data-line", "offline")
        tap(page, WIN[LAST])
        expect_unsent(page, len(WIN) - LAST)
        [queue] = kept(page, "unsent:")
        won_ms = queue["times"][-1]
        page.reload()
        wait_until(lambda: server_clock(window, game)[1] > won_ms + 1000, "time to pass")
        expect(page.locator("[data-clock]")).to_have_text(f"0:{won_ms // 1000:02}")
    expect_unsent(page, 0)
    assert server_clock(window, game)[1] == won_ms


@pytest.mark.parametrize("more", [{}, {"playedMs": 1}], ids=["0.1.0", "0.2.0"])
def test_moves_that_an_earlier_release_left_waiting_are_sent(visit, site, more):
    page = visit(site, PHONE)
    game = open_practice(page)
    page.goto("/robots.txt")
    queue = json.dumps({"base": 0, "moves": WIN[:2]} | more)
    page.evaluate("([key, text]) => { localStorage[key] = text }", [f"unsent:{game}:1-2", queue])
    page.goto(f"/games/{game}")
    expect_position(page, view_after(WIN[:2]))
    assert stored_moves(page, game) == WIN[:2]


def test_a_game_dealt_offline_has_every_move_at_its_own_address(visit, site):
    page = visit(site, PHONE)
    page.goto("/")
    wait_until(lambda: kept(page, "offline-deals"), "the deals to be stored")
    with no_signal(page):
        page.goto("/rules/scorpion")
        expect(page.get_by_role("button", name="Play Scorpion")).to_be_visible()
        page.get_by_role("link", name="How to play").click()
        page.get_by_role("link", name="Learn in a minute").click()
        expect(page.locator("[data-card]").first).to_be_attached()
        page.goto("/")
        seed, line = deal(page)
        play(page, line[:2])
    page.goto("/")
    address = page.locator(".banner").get_by_role("link", name="Continue").get_attribute("href")
    with no_signal(page):
        page.goto(address)
        play(page, line[2:7])
        press(page, "Pause")
        [copy] = kept(page, "offline-game:")

    other = page.context.new_page()
    other.goto(address)
    expect_position(other, view_after(line[:7], seed))
    page.wait_for_url(re.compile("/offline$"))
    game = address.rpartition("/")[2]
    assert server_clock(second_window(other, site), game) == (True, copy["elapsedMs"])
    press(other, "Resume")
    tap(other, line[7])
    assert stored_moves(other, game) == list(line[:8])
    assert (kept(other, "offline-game:"), len(history(other))) == ([], 1)
