"""Races from the lobby to the rematch, on one server and on two."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, press, second_window
from tests.browser.table import click, expect_position
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED, WIN
from tests.support.processes import Redis, Site, wait_until
from tests.support.remote import Remote

pytestmark = pytest.mark.worker


@pytest.fixture
def two_sites(postgres):
    with ExitStack() as servers:
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": servers.enter_context(Redis()).start().url,
            "SECRET_KEY": "the same on both",
        }
        sites = [servers.enter_context(Site(**shared)) for _ in range(2)]
        for site in sites:
            site.launch()
        yield [site.wait() for site in sites]


def test_a_race_with_a_spectator_a_reload_and_a_rematch(visit, site):
    run_race(visit, site, site, inspect=expect_accessible)


def test_the_same_race_with_its_racers_on_two_servers(visit, two_sites):
    run_race(visit, *two_sites, inspect=lambda page: None)
    assert all("Traceback" not in site.output for site in two_sites)


def run_race(visit, one, other, inspect):
    host, friend, spectator = visit(one), visit(other, PHONE), visit(other)
    host.goto("/races/")
    inspect(host)
    host.get_by_label("Time limit").select_option("60")
    host.get_by_label("Your name").fill("Race Host")
    press(host, "Make a race")
    expect(host.get_by_role("button", name="Start the race")).to_be_disabled()
    expect(host.get_by_role("button", name="Race a ghost instead")).to_be_visible()
    path = host.get_by_label("Link to this race").input_value().removeprefix(one.url)
    use_known_deal(one, path)
    host.get_by_label("Let anyone watch").check()
    inspect(host)

    spectator.goto(path)
    friend.goto(path)
    press(friend, "Join the race")
    for page in (host, friend, spectator):
        expect(page.get_by_role("heading", name="2 racers")).to_be_visible()
    press(host, "Start the race")
    trail = State.start(RULE_SETS["classic"], deal_of(SEED)).trail(WIN)
    for page in (host, friend):
        expect_position(page, trail[0].position.view())
    expect(spectator.get_by_role("heading", name="Watching a race")).to_be_visible()
    expect(spectator.locator("[data-tile]")).to_have_count(2)

    click(host, WIN[0])
    expect_position(host, trail[1].position.view())
    expect_unsent(host, 0)
    half = len(WIN) // 2
    play(host, one, WIN[1:half])
    for page in (friend, spectator):
        expect(lane_of(host, page)).to_contain_text(f"{trail[half].progress}/52")
    host.reload()
    expect_position(host, trail[half].position.view())
    inspect(friend)
    inspect(spectator)

    # With the table open, the page would send the last collections itself.
    window, game = second_window(host, one), game_of(host)
    host.goto("/races/")
    expect(host.get_by_role("link", name="60 minutes")).to_have_attribute("href", path)
    window.play(game, WIN[half:])
    host.goto(path)
    expect(host.get_by_role("heading", name="You came 1st of 2")).to_be_visible()
    expect(host.locator("[data-tile]")).to_have_count(2)
    expect(lane_of(host, friend)).to_have_class(re.compile("won"))

    press(friend, "Resign")
    press(friend, "Yes, resign")
    expect(friend.locator("[data-placing]")).to_have_text("Came 2nd of 2 in the race")
    expect(spectator.locator('[data-podium] [data-place="1"]')).to_contain_text(name_of(host))
    expect(spectator.get_by_role("link", name="Replay of")).to_have_count(2)
    expect(spectator.locator("[data-tile]").first).to_be_visible()
    expect(spectator.get_by_role("button", name="Rematch")).to_have_count(0)
    expect(host.locator("[data-podium]")).to_be_visible()
    inspect(host)

    press(friend, "Rematch")
    press(host, "Join the rematch")
    press(spectator, "Go to the rematch")
    expect(spectator.get_by_role("button", name="Join the race")).to_be_visible()
    expect(friend.locator("[data-roster] .present")).to_have_count(2)
    press(friend, "Start the race")
    for page in (host, friend):
        expect(page.locator("[data-rivals] .lane")).to_have_count(2)
    assert host.url.removeprefix(one.url) == friend.url.removeprefix(other.url) != path
    assert game_of(host) != game


def test_someone_who_waits_is_offered_a_ghost_and_then_meets_a_stranger(page, visit, site):
    page.goto("/races/")
    press(page, "Race someone now")
    expect(page.get_by_text("A ghost is a recorded win.")).to_be_visible()
    page.context.set_offline(True)
    press(page, "Leave")
    expect(page.get_by_role("alert")).to_contain_text("Can't reach the server")
    page.context.set_offline(False)
    page.reload()

    stranger = visit(site, PHONE)
    stranger.goto("/races/")
    press(stranger, "Race someone now")
    for racer in (page, stranger):
        expect(racer.locator("[data-rivals] .lane")).to_have_count(2)
    assert page.url == stranger.url


def test_a_lobby_knows_who_is_there(visit, site):
    page = visit(site)
    page.goto("/races/")
    press(page, "Race someone now")
    expect(page.get_by_text("Looking for someone")).to_be_visible()
    seat = f"/api/v1/races/{page.url.rpartition('/')[2]}"
    expect(page.locator("[data-roster] .present")).to_have_count(1)
    for step, is_present in ((page.go_back, False), (page.go_forward, True), (page.go_back, False)):
        step()
        expect_host(site, seat, is_present)
    expect_no_presence(site, seat)

    page.get_by_label("Your name").fill("Waiting Host")
    press(page, "Make a race")
    page.get_by_label("Let anyone watch").check()
    second_window(page, site).post("/api/v1/account/name", {"name": "Renamed Host"})
    expect(page.locator("[data-roster]")).to_have_text("Renamed Hostyou · host")
    lobby = page.url
    press(page, "Race a ghost instead")
    friend = visit(site, PHONE)
    friend.goto(lobby)
    press(friend, "Join the race")
    expect(friend.get_by_text("Nobody else is here")).to_be_visible()
    expect(friend.get_by_label("Let anyone watch")).to_be_checked()
    page.get_by_role("link", name="is waiting for your race").click()
    expect(page.get_by_role("button", name="Start the race")).to_be_enabled()

    tab = friend.context.new_cdp_session(friend)
    tab.send("Page.setWebLifecycleState", {"state": "frozen"})
    press(page, "Start the race")
    expect(page.locator("[data-card]").first).to_be_visible()
    tab.send("Page.setWebLifecycleState", {"state": "active"})
    tab.send("Emulation.setFocusEmulationEnabled", {"enabled": False})
    tab.send("Emulation.setFocusEmulationEnabled", {"enabled": True})
    expect(friend.locator("[data-card]").first).to_be_visible()


def test_joining_without_cookies_says_so(page, site):
    page.add_init_script('Object.defineProperty(document, "cookie", { value: "" })')
    page.goto(f"/races/{Remote(site).post('/api/v1/races').json()['id']}")
    press(page, "Join the race")
    expect(page.get_by_role("alert")).to_contain_text("needs cookies")


def expect_host(site, race, is_present):
    wait_until(lambda: Remote(site).get(race).json()["racers"][0]["present"] == is_present, "word")


def expect_no_presence(site, race):
    """Presence that had merely run out would have left its row."""
    rows = f"Presence.objects.filter(racer__race__public_id={race.rpartition('/')[2]!r})"
    assert site.python(f"from games.models import Presence; print({rows}.count())").strip() == "0"


def use_known_deal(site, path):
    """Gives a lobby the deal whose win the tests know."""
    race = f"Race.objects.filter(public_id={path.rpartition('/')[2]!r})"
    dealt = f"seed={SEED!r}, cards={' '.join(deal_of(SEED))!r}"
    site.python(f"from games.models import Race; {race}.update({dealt})")


def play(page, site, moves):
    second_window(page, site).play(game_of(page), moves)


def game_of(page):
    return page.locator("main[data-game]").get_attribute("data-game")


def name_of(page):
    return page.request.get("/api/v1/me").json()["player"]["name"]


def lane_of(racer, page):
    return page.locator(".lane").filter(has=page.get_by_text(name_of(racer), exact=True))
