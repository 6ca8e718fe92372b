"""A ranking that can't be scouted, as its players meet it."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import read_record
from games.solver import solve
from tests.browser.conftest import PHONE
from tests.browser.games import open_more, press
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import own_win
from tests.support.remote import Remote

pytestmark = pytest.mark.worker

_TOOK = """
from datetime import timedelta
from django.db.models import F
from games.models import Game
Game.objects.filter(public_id={game!r}).update(
    started_at=F("started_at") - timedelta(seconds={seconds}), boot_ms=F("boot_ms") - {seconds}000
)
game = Game.objects.get(public_id={game!r})
print("Rules:", game.rules, "\\nDeal:", game.cards)
"""


@pytest.fixture
def strict(new_site):
    """The holds at their defaults."""
    return new_site(MIN_MS_PER_MOVE=250)


def hands_of(page, site):
    """The page's player, on a socket of their own."""
    hands = Remote(site)
    hands.cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    return hands


def win_in(page, site, seconds, line=None):
    """Wins the game that the page has just been dealt, as if it had taken so long."""
    expect(page.locator("[data-game]")).to_have_attribute("data-unsent", "0")
    game = page.url.rpartition("/")[2]
    record = read_record(site.python(_TOOK.format(game=game, seconds=seconds)))
    page.goto("/rules")
    line = line or solve(record.rules, record.trail()[0].position).moves
    time_ms = hands_of(page, site).play(game, line)[-1]["elapsed_ms"]
    page.goto(f"/games/{game}")
    expect(page.locator("[data-result]")).to_be_visible()
    return time_ms


def start_daily(page):
    page.goto("/")
    press(page, "Play the daily")
    return page


def test_a_scout_is_held_and_honest_newcomers_rank(visit, strict):
    board = visit(strict)
    board.goto("/leaderboards/")
    rows, note = board.locator("[data-rows] tr"), "[data-note]"

    ordinary = start_daily(visit(strict, PHONE))
    win_in(ordinary, strict, 300, own_win(1))
    expect(ordinary.locator("[data-result]")).to_contain_text("1st of 1")
    expect(ordinary.locator(note)).to_be_hidden()
    expect(rows).to_have_count(1)

    scout = start_daily(visit(strict))
    win_in(scout, strict, 60, own_win(1))
    expect(scout.locator(note)).to_contain_text("very like another")

    fast = start_daily(visit(strict, PHONE))
    win_in(fast, strict, 50, own_win(2))
    expect(fast.locator(note)).to_contain_text("To rank it, win a sprint of Classic in 1:")
    expect(rows).to_have_count(1)
    expect(fast.locator("[data-result] .primary")).to_have_text("Play a sprint")
    press(fast, "Play a sprint")
    expect(fast.get_by_text("counts as 15:00")).to_be_visible()
    expect_accessible(fast)
    press(fast, "Start the sprint")
    win_in(fast, strict, 45)
    expect(fast.locator("[data-result]")).to_contain_text("Your daily time now counts: 1st of 2")
    expect(rows).to_have_count(2)
    expect(rows.first.get_by_role("img", name="Proven")).to_be_visible()
    expect(rows.last.get_by_role("img", name="Proven")).to_be_hidden()
    board.reload()
    open_more(board)
    board.get_by_role("link", name="Proven", exact=True).click()
    expect(rows).to_have_count(1)
    board.get_by_role("link", name="Fair play").first.click()
    expect(board.get_by_text("A program can play at a human pace.")).to_be_visible()
    expect_accessible(board)


def test_the_ladder_agrees_with_a_calculation_by_hand(visit, site):
    ladder, page = visit(site), visit(site, PHONE)
    ladder.goto("/leaderboards/ladder")
    expect(ladder.locator("[data-connection]")).to_have_text("Live")
    page.goto("/leaderboards/ladder")
    press(page, "Play a sprint")
    press(page, "Start the sprint")
    times = []
    for seconds in (200, 100, 300):
        times.append(win_in(page, site, seconds))
        press(page, "Next sprint")
    for last in (False, True):
        expect(page.locator("[data-game]")).to_have_attribute("data-unsent", "0")
        press(page, "Resign")
        press(page, "Yes, resign")
        expect(page.locator("[data-result]")).to_contain_text("It counts as 15:00.")
        if not last:
            with page.expect_navigation():
                press(page, "Next sprint")
    # The best, and one of the two that were given up, are left out.
    ms = round((times[0] + times[2] + 900_000) / 3)
    average = f"{ms // 60_000}:{ms // 1000 % 60:02}"
    ladder.locator("[data-average]", has_text=average).click()
    expect(ladder.get_by_role("link", name="Not won")).to_have_count(2)
    expect(ladder.locator(".sprint-times a")).to_have_count(5)
    expect_accessible(ladder)
    ladder.locator(".sprint-times a").last.click()
    expect(ladder).to_have_url(re.compile("/replay$"))
    open_more(page)
    page.get_by_role("link", name="Ladder").click()
    expect(page.get_by_role("heading", name=f"Your average: {average}")).to_be_visible()
    expect_accessible(page)
