"""A club night, on one server and on two."""

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser.conftest import PHONE
from tests.browser.games import press, second_window
from tests.browser.table import expect_position
from tests.browser.test_accessibility import expect_accessible
from tests.browser.test_races import game_of, two_sites  # noqa: F401
from tests.support.cases import SEED, WIN

pytestmark = pytest.mark.worker

OPENING = State.start(RULE_SETS["classic"], deal_of(SEED)).position.view()


def test_two_rounds_with_a_room_screen_a_latecomer_and_a_restart(visit, new_site):
    site = new_site()
    run_event(visit, site, site, inspect=expect_accessible)


def test_the_same_event_on_two_servers(visit, two_sites):  # noqa: F811
    run_event(visit, *two_sites, inspect=lambda page: None)
    assert all("Traceback" not in site.output for site in two_sites)


def run_event(visit, one, other, inspect):
    host, room, ann, bob = visit(one), visit(other), visit(one, PHONE), visit(other, PHONE)
    host.goto("/leagues/")
    host.get_by_role("link", name="Hold an event").click()
    host.get_by_label("Name of the event").fill("Club night")
    host.get_by_label("Rounds").select_option("2")
    inspect(host)
    host.get_by_label("Your name").fill("Organiser")
    press(host, "Make the event")
    path = host.get_by_label("Link to this event").input_value().removeprefix(one.url)
    room.goto(f"{path}/room")
    join(ann, room, "Ann", inspect)
    join(bob, room, "Bob")
    expect(room.get_by_role("heading", name="2 players")).to_be_visible()
    inspect(room)
    inspect(host)
    start(host, one, [ann, bob])

    cat = visit(other)
    join(cat, room, "Cat")
    expect(cat.get_by_text("Keep this page open for round 2")).to_be_visible()
    press(host, "Pause between rounds")
    expect(host.get_by_role("button", name="Resume")).to_be_visible()
    win(ann, one)
    expect(room.locator(".lane.won")).to_contain_text("Ann")
    expect(room.locator("[data-card]")).to_have_count(0)
    inspect(room)
    resign(bob)
    expect(room.locator("[data-card]").first).to_be_attached()
    expect(room.locator("tbody tr")).to_have_text(["1Ann 12", "2Bob 01", "3Cat 00"])
    for page in (ann, bob, room):
        expect(page.get_by_role("heading", name="Paused before round 2")).to_be_visible()
    inspect(room)

    one.stop()
    expect(host.locator("[data-line-down]")).to_be_visible()
    one.start()
    expect(host.locator("[data-line-down]")).to_be_hidden()
    bob.get_by_role("link", name="Round 1: places and replays").click()
    expect(bob.get_by_role("link", name="Back to the event")).to_be_visible()
    start(host, one, [ann, bob, cat])
    expect(bob.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    win(cat, other)
    resign(ann)
    resign(bob)
    for page in (host, room, bob):
        expect(page.get_by_role("heading", name="Ann\u2069 wins")).to_be_visible()
    expect(bob.locator("tbody td:last-child")).to_have_text(["4", "3", "3"])
    inspect(bob)
    bob.get_by_role("link", name="Cat\u2069 come first").click()
    expect_position(bob, OPENING)


def join(page, room, name, inspect=lambda page: None):
    page.goto("/join")
    page.get_by_label("code").fill(room.locator(".code").inner_text().lower())
    press(page, "Go")
    page.get_by_label("Your name").fill(name)
    inspect(page)
    press(page, "Join the event")
    expect(page.get_by_text("You are in.")).to_be_visible()


def start(host, site, players):
    site.python(f"from friends.models import Event; Event.objects.update(next_seed={SEED!r})")
    press(host, "Start now")
    for page in players:
        expect_position(page, OPENING)


def win(page, site):
    """With the table open, the page would send the last collections itself."""
    window, game, event = second_window(page, site), game_of(page), page.url
    page.goto("/leagues/")
    window.play(game, WIN)
    page.goto(event)


def resign(page):
    press(page, "Resign")
    press(page, "Yes, resign")
