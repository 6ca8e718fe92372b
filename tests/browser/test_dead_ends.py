"""The table's word of a dead end. tests/js/circling.test.js holds the search to the engine."""

from playwright.sync_api import expect

from games.engine import RULE_SETS
from tests.browser.games import open_practice
from tests.support.circles import SEEDS, circles, wander


def test_the_table_says_when_only_back_and_forth_moves_are_left(page):
    seed, moves = next(
        (seed, moves)
        for seed in SEEDS
        for moves, state in wander(RULE_SETS["classic"], seed)
        if circles(state, 5)
    )
    open_practice(page, moves, seed)
    notice = page.locator("[data-notice]")
    expect(notice).to_have_text("Only back-and-forth moves are left. Undo, restart or resign.")
    expect(page.get_by_role("button", name="Resign and review")).to_be_visible()
    page.keyboard.press("u")
    expect(notice).to_be_empty()
