"""A challenge, there and back."""

import pytest
from playwright.sync_api import expect

from games.engine import read_record
from games.solver import solve
from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, open_more, press, second_window
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN

pytestmark = pytest.mark.worker

_DEAL = """
from games.models import Game
game = Game.objects.get(public_id={game!r})
print("Rules:", game.rules, "\\nDeal:", game.cards)
"""
_FAULTS = """
from config.upkeep.verification import verdicts
print([fault for game, fault in verdicts() if fault and game.kind == "challenge"])
"""


def game_on(page):
    expect_unsent(page, 0)
    expect(page.get_by_role("button", name="Resign", exact=True)).to_be_enabled()
    return page.url.rpartition("/")[2]


def resign(page):
    game_on(page)
    press(page, "Resign")
    press(page, "Yes, resign")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def expect_match(page, heading, score):
    match = page.locator("[data-challenges] [data-match]")
    expect(match.get_by_role("heading")).to_have_text(heading)
    expect(match.locator("[data-score]")).to_have_text([str(points) for points in score])


def test_a_challenge_goes_there_and_back(site, visit):
    ann, bob = visit(site), visit(site, size=PHONE)
    ann.goto("/play")
    open_more(ann)
    ann.get_by_label("Paste a record").fill(f"Seed: {SEED}")
    press(ann, "Open the record")
    second_window(ann, site).play(game_on(ann), WIN)
    open_more(ann)
    press(ann, "Challenge a friend")
    ann.get_by_label("Your name").fill("Annika")
    press(ann, "Save the name")
    expect(ann.get_by_label("Your name")).to_have_count(0)
    expect_accessible(ann)

    bob.goto(ann.get_by_label("Send this link to a friend").input_value())
    expect(bob.get_by_role("heading", level=1)).to_have_text("Annika challenges you")
    expect(bob.get_by_role("button", name="Play the challenge")).to_be_in_viewport(ratio=1)
    bob.get_by_label("Your name").fill("Bobbin")
    press(bob, "Play the challenge")
    expect(bob.locator("[data-split]")).to_contain_text("Won in", timeout=20_000)
    expect(bob.locator("[data-ghost-progress]")).to_have_attribute("value", "52")
    expect(bob.locator('[data-ghost-table], [data-do="hint"], [data-do="pause"]')).to_have_count(0)
    resign(bob)
    expect(bob.locator("[data-ghost-result]")).to_contain_text("Annika won, in")
    follow(bob, "See the outcome")
    expect(bob.get_by_role("heading", name="Annika beat you")).to_be_visible()
    ann.goto("/")
    expect_match(ann, "You beat Bobbin", (1, 0))

    press(bob, "Challenge back")
    fresh = game_on(bob)
    record = read_record(site.python(_DEAL.format(game=fresh)))
    second_window(bob, site).play(fresh, solve(record.rules, record.trail()[0].position).moves)
    follow(bob, "See your challenge")
    expect(bob.get_by_text("Annika will find your challenge on Today")).to_be_visible()

    ann.reload()
    expect_match(ann, "Bobbin challenges you back", (1, 0))
    expect_accessible(ann)
    follow(ann, "Your turn")
    press(ann, "Play the challenge")
    resign(ann)
    expect(ann.locator("[data-result]")).to_be_visible()
    for page, heading in ((ann, "Bobbin beat you"), (bob, "You beat Annika")):
        page.goto("/")
        expect_match(page, heading, (1, 1))
    follow(bob, "Both replays")
    expect(bob.locator("main")).to_contain_text("Annika")
    expect(bob.locator("main")).to_contain_text("Bobbin")
    assert site.python(_FAULTS).strip() == "[]"
