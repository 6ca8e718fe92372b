"""The bar of five places, and what each page shows before it is scrolled."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import open_more, press
from tests.browser.test_accessibility import expect_accessible

PLACES = ["Today", "Play", "Watch", "Boards", "Friends"]

_LIVING_SITE = """
import json
from django.test import Client
from django.utils import timezone
from accounts.guests import new_guest
from games.models import DailyDeal
from leaderboards import settling
from friends.leagues import actions
from tests.support.results import add_sprint, add_win

players = [new_guest() for _ in range(6)]
league = actions.create(players[0], "The Kitchen Table Irregulars")
for place, player in enumerate(players):
    actions.join(player, league.invitation)
    win = add_win(DailyDeal.objects.earliest("date"), 200_000 + place, player, is_pending=True)
    for _ in range(5):
        add_sprint(player, 190_000 + place)
settling.catch_up(timezone.now())
client = Client()
client.force_login(player)
cookies = {name: cookie.value for name, cookie in client.cookies.items()}
print(json.dumps([cookies, league.public_id, win.public_id, player.name]))
"""


def bar_of(page):
    return page.get_by_role("navigation", name="Site")


def set_text_size(page, size):
    page.evaluate("size => { document.documentElement.style.fontSize = size }", size)


def expect_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url


def expect_above_the_bar(page, locator):
    expect(locator).to_be_in_viewport(ratio=0.99)
    box = locator.bounding_box()
    assert box["y"] + box["height"] <= bar_of(page).bounding_box()["y"] + 0.5, page.url
    expect_no_sideways_scroll(page)


def test_a_phones_first_screen_shows_what_the_page_is_named_for(visit, new_site):
    site = new_site()
    cookies, league, win, name = json.loads(site.python(_LIVING_SITE))
    page = visit(site, PHONE)
    page.context.add_cookies(
        [{"name": key, "value": text, "url": site.url} for key, text in cookies.items()]
    )
    third_row = ".board tbody tr >> nth=2"
    for address, shown in {
        "/play": "role=button[name='Deal']",
        "/play/deal": ".picker-places",
        "/sprint": "role=button[name='Start the sprint']",
        "/races/": "role=button[name='Race someone now']",
        "/live": "role=button[name='Next']",
        "/leaderboards/": third_row,
        "/leaderboards/standings/week": third_row,
        "/leaderboards/ladder": third_row,
        "/calendar/": ".dailies",
        "/leagues/": ".roster",
        f"/leagues/{league}": third_row,
        f"/leagues/{league}/ladder": third_row,
        f"/players/{name}": ".profile-figures",
        f"/results/{win}": ".figures",
        "/account/": "role=link[name='Your profile']",
        "/rules": "role=heading[name='The table']",
    }.items():
        page.goto(address)
        expect_above_the_bar(page, page.locator(shown))
        # A page wider than the phone would take the bar's far end out of sight.
        set_text_size(page, "200%")
        expect_no_sideways_scroll(page)

    page.goto("/live")
    expect(page.locator("[data-table] [data-card]").first).to_be_visible()
    expect_accessible(page)
    page.goto("/calendar/")
    page.locator(".dailies [aria-current] a").first.tap()
    expect_above_the_bar(page, page.get_by_role("button", name="Practise this deal"))


def test_the_bar_is_under_the_thumb_and_covers_nothing_even_with_doubled_text(visit, site):
    page = visit(site, PHONE)
    page.goto("/rules")
    links = bar_of(page).get_by_role("link")
    expect(links).to_have_text(PLACES)
    for place in PLACES:
        bar_of(page).get_by_role("link", name=place).tap()
        expect(bar_of(page).locator("[aria-current=page]")).to_have_text(place)
    page.wait_for_load_state()
    for size in ("100%", "200%"):
        set_text_size(page, size)
        for link in links.all():
            expect(link).to_be_in_viewport(ratio=0.99)
            box = link.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["y"] + box["height"] >= PHONE["height"] - 1
        tools = page.locator(".masthead-tools").bounding_box()
        assert page.get_by_role("banner").bounding_box()["height"] < 1.5 * tools["height"]
        page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        expect_above_the_bar(page, page.get_by_role("contentinfo"))


def test_a_wide_masthead_holds_the_places_and_help(page):
    page.goto("/play")
    assert bar_of(page).bounding_box()["y"] < 60
    menu, opener = page.get_by_role("navigation", name="Help"), page.get_by_title("Help")
    opener.press("Enter")
    links = ["The lesson", "Rules", "How to win", "Fair play", "API", "About", "Privacy", "Contact"]
    expect(menu.get_by_role("link")).to_have_text(links)
    expect_accessible(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(opener).to_be_focused()
    opener.click()
    page.get_by_role("heading", level=1).click()
    expect(menu).to_be_hidden()
    opener.click()
    menu.get_by_role("link", name="Rules").click()
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()


def test_a_seed_far_down_the_page_is_refused_in_sight_and_dealt_by_its_own_rules(visit, site):
    page = visit(site, PHONE)
    page.goto("/play")
    open_more(page)
    page.locator(".own-deal").get_by_label("Open", exact=True).check()
    press(page, "Deal this seed")
    expect_above_the_bar(page, page.get_by_role("alert"))
    page.get_by_label("Seed").fill("harvest")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/*")
    record = page.request.get(f"/api/v1/games/{page.url.rpartition('/')[2]}/record").text()
    assert "Rules: open" in record
    assert "harvest" in record
