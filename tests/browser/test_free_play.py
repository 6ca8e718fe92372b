"""Practice games: their controls, their watchers and their replays."""

import pytest
from playwright.sync_api import expect

from games.engine import read_record
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.games import (
    expect_notice,
    open_more,
    open_practice,
    press,
    record_notices,
    stored_moves,
    view_after,
)
from tests.browser.table import drag, expect_position
from tests.support.cases import LOSS, LOSS_SEED, WIN

pytestmark = pytest.mark.worker

SIDEWAYS = {"width": 640, "height": 360}


def test_a_seed_deals_a_game_that_can_be_found_again(page):
    page.goto("/play")
    open_more(page)
    page.locator(".own-deal").get_by_label("Open", exact=True).check()
    page.get_by_label("Seed").fill("tea time")
    page.get_by_label("Seed").press("Enter")
    opening = view_after([], "tea time", "open")
    expect_position(page, opening)
    page.goto("/play")
    page.get_by_role("link", name="Open, seed tea time").click()
    expect_position(page, opening)


def test_a_wrong_record_is_explained_and_kept(page):
    page.goto("/play")
    open_more(page)
    page.get_by_label("Paste a record").fill("Seed: 1\nMoves: 7X>3")
    press(page, "Open the record")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect(page.get_by_label("Paste a record")).to_have_value("Seed: 1\nMoves: 7X>3")


def test_undo_redo_and_restart_reach_a_watcher(page, visit, site):
    game = open_practice(page, WIN[:2])
    watcher = visit(site)
    watcher.goto(f"/games/{game}")
    expect_position(watcher, view_after(WIN[:2]))
    for buttons, played in [(["Undo"], 1), (["Redo"], 2), (["Restart", "Yes, restart"], 0)]:
        for button in buttons:
            press(page, button)
        expect_position(page, view_after(WIN[:played]))
        expect_position(watcher, view_after(WIN[:played]))
    expect(page.locator("[data-moves]")).to_have_text("3 moves")
    assert stored_moves(page, game) == [*WIN[:2], "undo", WIN[1], "restart"]


def test_a_refused_move_says_why(page):
    record_notices(page)
    game = open_practice(page)
    drag(page, "TH>1")
    expect_notice(page, "10 of hearts")
    expect_position(page, view_after([]))
    assert stored_moves(page, game) == []


def test_a_dead_end_is_announced_until_it_is_undone(page):
    open_practice(page, LOSS, LOSS_SEED)
    expect(page.locator("[data-notice]")).to_contain_text("No moves left")
    page.keyboard.press("Control+z")
    expect(page.locator("[data-notice]")).to_be_empty()


def test_a_replay_steps_scrubs_and_downloads(page):
    game = open_practice(page, WIN[:12])
    page.goto(f"/games/{game}/replay#0")
    expect_position(page, view_after([]))
    for key, played in [("ArrowRight", 1), ("End", 12), ("ArrowLeft", 11), ("Home", 0)]:
        page.keyboard.press(key)
        expect_position(page, view_after(WIN[:played]))
    page.get_by_role("slider").fill("7")
    press(page, "Step back")
    expect_position(page, view_after(WIN[:6]))
    press(page, "More")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert read_record(download.value.path().read_bytes()).moves == tuple(WIN[:12])


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_every_page_fits_the_window(visit, site, size):
    page = visit(site, size)
    game = open_practice(page, WIN[:2])
    for name in ("Undo", "Redo", "Restart", "Resign"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=0.99)
    page.goto(f"/games/{game}/replay")
    expect(page.locator("[data-playback]")).to_be_in_viewport(ratio=0.99)
    for address in ("/", "/play", "/play/deal", "/leaderboards/", "/rules", "/nowhere"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], address
