"""A game's page, and two games side by side."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import deal_of
from tests.browser.conftest import PHONE
from tests.browser.games import (
    expect_notice,
    expect_unsent,
    open_practice,
    press,
    record_notices,
    view_after,
)
from tests.browser.table import card, expect_position
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN
from tests.support.remote import Remote

pytestmark = pytest.mark.worker

LOST = [*WIN[:50], "KH>F"]


def stored(site, moves):
    record = f"Seed: {SEED}\nMoves: {' '.join(moves)}"
    return Remote(site).post("/api/v1/games", {"record": record}).json()["id"]


def test_a_replay_is_studied_from_a_link_to_a_move(visit, site):
    page = visit(site, permissions=["clipboard-read", "clipboard-write"])
    record_notices(page)
    game = open_practice(page, LOST)
    press(page, "Resign")
    press(page, "Yes, resign")
    expect(page.locator("[data-result]")).to_contain_text("You resigned")
    expect_unsent(page, 0)
    page.goto(f"/games/{game}/replay#2")
    expect_position(page, view_after(WIN[:2]))
    expect(page.locator(".timeline .sign.mistake")).to_have_count(1)
    face_down = sum(pile.count("??") for pile in view_after(LOST)["piles"])
    expect(page.locator(".timeline .sign.turned")).to_have_count(9 - face_down)
    expect(page.get_by_role("slider")).to_have_value("2")

    page.keyboard.press("h")
    bottom = card(page, deal_of(SEED)[0])
    expect(bottom).to_have_accessible_name(re.compile(", face down$"))
    expect(page.locator(".exposed")).to_have_count(9)
    expect_accessible(page)
    page.get_by_text("Move by move").click()
    page.get_by_role("option", name="gave up the win").click()
    expect(page.locator(".exposed")).to_have_count(face_down)
    page.keyboard.press("h")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("PageUp")
    expect_position(page, view_after(WIN[:40]))
    page.keyboard.press("l")
    expect_notice(page, "Copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/games/{game}/replay#40")

    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys and help")).to_be_visible()
    page.keyboard.press("Home")
    press(page, "Close")
    expect(page.get_by_role("slider")).to_have_value("40")
    page.keyboard.type("++++")
    expect(page.get_by_label("Speed")).to_have_value("8")
    press(page, "Play")
    expect_position(page, view_after(LOST))


def test_a_replay_plays_at_once_and_two_run_on_one_clock_on_a_phone(visit, site):
    first, second = stored(site, WIN[:3]), stored(site, WIN[:5])
    page = visit(site, PHONE)
    page.goto(f"/games/{first}/replay")
    expect_position(page, view_after(WIN[:3]))
    press(page, "More")
    page.get_by_role("link", name="Compare").click()
    page.get_by_label("A link to a game").fill(f"{site.url}/games/{second}")
    expect_accessible(page)
    press(page, "Compare")
    expect(page.locator("[data-played]")).to_have_text(["3 moves", "5 moves"])
    expect_position(page, view_after(WIN[:3]))
    expect(page.locator("[data-playback]")).to_be_in_viewport(ratio=0.99)
    expect_accessible(page)
    page.get_by_role("slider").fill("3")
    played = page.locator("[data-played]").all_text_contents()
    press(page, "More")
    page.get_by_role("link", name="Swap sides").click()
    expect(page).to_have_url(f"/games/{second}/replay/{first}#3")
    expect(page.locator("[data-played]")).to_have_text(played[::-1])
