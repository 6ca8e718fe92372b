"""Puzzles, as they are played."""

import pytest
from playwright.sync_api import expect

from games.engine import Record
from tests.browser.conftest import PHONE
from tests.browser.games import open_practice, press, second_window, view_after
from tests.browser.table import card, click, expect_position, tap
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN
from tests.support.puzzles import CLASSIC, IDLE, IDLE_BACK, LINE, RIGHT, TRAP

pytestmark = pytest.mark.worker


def verdict(page):
    return page.locator("[data-verdict]")


def test_a_puzzle_is_failed_explained_and_solved_on_a_phone(visit, site):
    link = site.python(
        "from tests.support.puzzles import offer_puzzle\n"
        "print(offer_puzzle(is_on_offer=False).get_absolute_url())"
    )
    page = visit(site, size=PHONE)
    page.goto(link.strip())
    press(page, "Solve this puzzle")
    expect_position(page, view_after(LINE))
    expect(page.get_by_role("timer")).to_be_hidden()
    tap(page, TRAP)
    expect(verdict(page)).to_contain_text("That move loses")
    expect(verdict(page)).to_contain_text("Ace of diamonds")
    expect(verdict(page)).to_contain_text("Level: 960 (\N{MINUS SIGN}40).")
    expect_accessible(page)
    press(page, "Answer")
    expect(verdict(page)).to_contain_text("A right move: Ace of diamonds to pile 6.")
    expect_position(page, view_after(LINE))
    press(page, "Try again")
    expect(page.get_by_text("Unrated")).to_be_visible()
    tap(page, RIGHT)
    expect(verdict(page)).to_contain_text("Solved")
    page.reload()
    expect(verdict(page)).to_contain_text("You avoided the trap: Ace of spades to pile 6.")
    press(page, "Show trap")
    expect(verdict(page)).to_contain_text("The Ace of diamonds has to move")
    expect_position(page, view_after(LINE))
    press(page, "Next")
    expect(page.locator("[data-notice]")).to_contain_text("Find one that keeps the win")
    press(page, "Give up")
    press(page, "Yes, give up")
    expect(verdict(page)).to_contain_text("Given up")


def test_a_mistake_shows_its_face_down_cards(page, site):
    game = open_practice(page, WIN[:47])
    second_window(page, site).play(game, ["AS>1", "resign"])
    page.goto("/puzzles/mistakes")
    press(page, "Look for a mistake")
    expect(page.locator("[data-notice]")).to_contain_text("Shaded cards lie face down.")
    [hidden] = Record.seeded(CLASSIC, SEED, tuple(WIN[:47])).trail()[-1].position.hidden_cards()
    expect(card(page, hidden)).to_be_attached()


def test_a_wins_detour_and_undone_mistake_are_named_and_the_mistake_is_put_right(page, site):
    game = open_practice(page)
    second_window(page, site).play(game, [*LINE, IDLE, IDLE_BACK])
    expect_position(page, view_after(LINE))
    click(page, TRAP)
    expect_position(page, view_after([*LINE, TRAP]))
    press(page, "Undo")
    expect_position(page, view_after(LINE))
    click(page, RIGHT)
    expect(page.get_by_role("heading", name="You won")).to_be_visible()

    page.goto(f"/games/{game}/review")
    findings = page.locator(".stage")
    for move in (53, 54):
        expect(findings).to_contain_text(f"Move {move} was a detour that cost 1 move")
    expect(findings).to_contain_text("Move 55 was a mistake (undone)")

    page.get_by_role("link", name="Practise my mistakes").click()
    press(page, "Look for a mistake")
    expect_position(page, view_after(LINE))
    click(page, RIGHT)
    expect(verdict(page)).to_contain_text("Solved")
    press(page, "Next")
    expect(page.get_by_text("You have nothing to put right.")).to_be_visible()
