"""Two guests in a league, from its start to a removal, and the winner's profile."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN
from tests.support.remote import Remote

pytestmark = pytest.mark.worker


def test_a_guest_is_invited_wins_and_is_removed(page, visit, site):
    page.goto("/leagues/")
    page.get_by_label("League name").fill("…")
    page.get_by_label("Your name").fill("Barn Owl")
    press(page, "Start the league")
    expect(page.get_by_role("alert")).to_contain_text("needs a letter")
    expect_accessible(page)
    page.get_by_label("League name").fill("The Barn")
    press(page, "Start the league")
    expect(page.locator("[data-connection]")).to_have_text("Live")

    league, friend = page.url, visit(site, PHONE)
    friend.goto(page.get_by_label("Invitation link").input_value())
    expect_accessible(friend)
    friend.get_by_label("Your name").fill("Hayloft Hattie")
    press(friend, "Join the league")
    expect(friend.locator("[data-connection]")).to_have_text("Live")
    expect(page.locator('[data-fresh="size"]')).to_have_text("2 members")

    expect(page.get_by_label("Invitation link")).to_have_count(0)
    friend.goto("/")
    press(page, "Race the league")
    expect(friend.locator("[data-call]")).to_contain_text("Barn Owl is waiting", timeout=15_000)
    press(friend, "Join the race")
    expect(page.locator("[data-roster]")).to_contain_text("Hayloft Hattie")
    for racer in (friend, page):
        press(racer, "Leave")
        expect(racer.get_by_role("heading", name="Races", exact=True)).to_be_visible()
        racer.goto(league)

    window = Remote(site)
    window.cookies = {cookie["name"]: cookie["value"] for cookie in friend.context.cookies()}
    window.play(window.post("/api/v1/games", {"seed": SEED}).json()["id"], WIN)
    game = window.start_daily()
    attendance = page.locator('[data-fresh="attendance"]')
    expect(attendance).to_contain_text("Playing now Hayloft Hattie", timeout=15_000)
    window.play(game, WIN)
    expect(page.locator("[data-rows] tr")).to_have_attribute("data-game", game)
    leader = page.locator('[data-fresh="week"] tr').first
    expect(leader.locator(".time")).to_have_text("100")
    expect_accessible(page)

    page.evaluate("navigator.share = async ({ text }) => { window.shared = text }; 0")
    press(page, "Share today\u2019s standings")
    assert "1. Hayloft Hattie 0:" in page.evaluate("shared")

    leader.get_by_role("link").click()
    expect(page.locator("[data-streak]")).to_have_text("1 day")
    # The practice win is not listed, and one win makes no chart.
    expect(page.get_by_role("img", name="Times of the last")).to_have_count(0)
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    expect_accessible(page)

    page.goto(f"{league}/members")
    expect_accessible(page)
    page.get_by_text("Post results to a chat").click()
    press(page, "Make a key")
    feed = page.get_by_label("Feed address").input_value()
    assert "<title>The Barn</title>" in page.request.get(feed).text()
    expect_accessible(page)
    press(page, "Revoke the key")
    assert page.request.get(feed).status == 404
    page.get_by_role("button", name="Remove").click()
    expect_accessible(page)
    press(page, "Keep them")
    expect(page.get_by_role("heading", name="2 members")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    press(page, "Yes, remove")
    expect(friend.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(page.get_by_role("heading", name="1 member")).to_be_visible()
    press(page, "Revoke the link")
    expect(page.get_by_text("The link is revoked")).to_be_visible()
    page.get_by_text("Delete this league").click()
    press(page, "Delete")
    expect(page.get_by_role("heading", name="Start a league")).to_be_visible()
    expect(page.get_by_role("link", name="The Barn")).to_have_count(0)
