"""A club night, on one server and on two."""

import re
import secrets
from datetime import date, timedelta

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

COUNT_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
"""
OPENING = State.start(RULE_SETS["classic"], deal_of(SEED)).position.view()


def test_two_rounds_with_a_room_screen_a_latecomer_and_a_restart(visit, new_site):
    site = new_site()
    run_event(visit, site, site, inspect=expect_accessible)


def test_the_same_event_on_two_servers(visit, two_sites):  # noqa: F811
    run_event(visit, *two_sites, inspect=lambda page: None)
    assert all("Traceback" not in site.output for site in two_sites)


def test_open_pages_follow_an_edit_and_stay_awake_and_the_room_prints(visit, site):
    host = visit(site, timezone_id="Europe/London")
    ann, room = visit(site, PHONE, timezone_id="Asia/Tokyo"), visit(site, color_scheme="dark")
    for page in (ann, room):
        page.context.add_init_script(COUNT_LOCKS)
    path = hold(host, site)
    room.goto(f"{path}/room")
    join(ann, room, "Edited Ann")
    host.get_by_role("link", name="Edit", exact=True).click()
    host.get_by_label("Name of the event").fill("W" * 40)
    host.get_by_label("Start").fill(f"{date.today() + timedelta(days=9)}T19:30")  # noqa: DTZ011
    press(host, "Save")
    for page in (host, ann, room):
        expect(page.get_by_role("heading", name="W" * 40)).to_be_visible()
        expect(page).to_have_title(re.compile("W" * 40))
    expect(ann.locator(".event-facts")).to_contain_text(re.compile(r"19:30.*0[34]:30 your", re.S))
    expect(host.locator(".event-facts")).not_to_contain_text("your time")
    assert [page.evaluate("locks") for page in (ann, room)] == [1, 1]

    room.locator("tbody").evaluate(
        """(body) => {
          body.append(...Array.from({ length: 99 }, () => body.rows[0].cloneNode(true)));
          body.previousElementSibling.hidden = false;
          body.closest(".room-rows").scrollTop = 500;
        }"""
    )
    expect(room.get_by_role("columnheader", name="Points")).to_be_in_viewport()
    for landscape in (False, True):
        assert len(re.findall(rb"/Type /Page\b", room.pdf(landscape=landscape))) == 1
    room.emulate_media(media="print")
    for part in ("h1 a", ".code"):
        expect(room.locator(part)).to_have_css("color", "rgb(0, 0, 0)")

    room.goto("/live")
    room.wait_for_function("() => locks === 1")
    press(room, "Pause")
    room.wait_for_function("() => locks === 0")

    # A game in progress is not taken away.
    ann.goto("/play")
    press(ann, "Deal")
    expect(ann.locator("[data-card]").first).to_be_attached()
    press(host, "Start now")
    ann.get_by_role("link", name="Go to your table").click()
    expect(ann.get_by_role("heading", name="Round 1 of 3")).to_be_visible()


def test_countdowns_allow_for_the_time_that_scripts_took_to_load(visit, site):
    page = visit(site)
    path = hold(page, site)
    # Every script now finds that the page arrived five minutes ago.
    page.add_init_script(
        "{ const now = performance.now.bind(performance); performance.now = () => now() + 3e5; }"
    )
    page.goto(path)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    page.goto("/")
    sent_ms = int(page.locator("[data-countdown]").get_attribute("data-remaining-ms"))
    parts = page.locator("[data-countdown] [data-left]").text_content().split(":")
    shown_s = sum(int(part) * 60**power for power, part in enumerate(reversed(parts)))
    assert shown_s <= max(0, sent_ms / 1000 - 300)


def hold(host, site):
    host.goto("/events/new")
    host.get_by_label("Name of the event").fill("Club night")
    host.get_by_label("Your name").fill(f"Host {secrets.token_hex(4)}")
    press(host, "Make the event")
    return host.get_by_label("Link to this event").input_value().removeprefix(site.url)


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
    bob.get_by_role("link", name="Room screen").click()
    expect(bob.get_by_role("heading", name="2 players")).to_be_visible()
    ann.get_by_role("link", name="Classic").click()
    start(host, one, [ann, bob])

    cat = visit(other)
    join(cat, room, "Cat")
    expect(cat.get_by_text("Keep this site open for round 2")).to_be_visible()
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
    expect(room.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    expect(host.get_by_role("heading", name="Round 2 of 2")).to_be_visible()
    expect(host.get_by_role("heading", name="Invite")).to_be_hidden()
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
