"""Every form and button is tapped twice on a slow line, and acts once."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.accounts.members import OTHER_PASSWORD, PASSWORD
from tests.browser.conftest import PHONE
from tests.browser.games import open_practice, second_window
from tests.browser.table import centre
from tests.support.cases import WIN
from tests.support.remote import Remote

SLOW = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
# A form that the browser sends twice is stopped here by the page, not by the line's delay.
EVERY_FORM_TWICE = """() => {
  let sent = 0;
  const count = (event) => { sent += !event.defaultPrevented; event.preventDefault(); };
  addEventListener("submit", count);
  return [...document.querySelectorAll("form[method=post]")].map((form) => {
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    [sent, form.noValidate] = [0, true];
    form.requestSubmit();
    form.requestSubmit();
    return sent;
  });
}"""


@pytest.fixture
def page(visit, site):
    return visit(site, PHONE)


def twice(page, name, posts=1):
    """Two taps 200 ms apart, with 400 ms of latency."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    page.wait_for_load_state()
    button.scroll_into_view_if_needed()
    x, y = centre(button)
    sent = []

    def note(request):
        if request.method == "POST":
            sent.append(request.url)

    page.on("request", note)
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", SLOW)
    start = time.time()
    for at in (0, 0.2):
        time.sleep(max(0, start + at - time.time()))
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + at}
            line.send("Input.dispatchTouchEvent", touch)
    line.send("Network.emulateNetworkConditions", SLOW | {"latency": 0})
    expect(page.locator(".busy")).to_have_count(0)
    page.remove_listener("request", note)
    assert len(sent) == posts, sent


def test_every_form_on_every_page_is_sent_once(page, site):
    game = open_practice(page, WIN)
    window = second_window(page, site)
    league = window.post("/api/v1/leagues", {"name": "Barn"}).json()["id"]
    race = window.post("/api/v1/races").json()["id"]
    pages = ["/", "/play", "/play/deal", "/sprint", "/learn", "/races/", f"/races/{race}"]
    pages += ["/account/", "/account/login", "/account/signup", "/leagues/"]
    pages += [f"/leagues/{league}/members", f"/games/{game}", f"/games/{game}/replay"]
    for address in pages:
        page.goto(address)
        page.evaluate("document.documentElement.dataset.websocket = 'works'")
        assert set(page.evaluate(EVERY_FORM_TWICE)) == {1}, address


def test_a_league_and_an_account(page, site):
    page.goto("/leagues/")
    page.get_by_label("League name").fill("Twice")
    page.get_by_label("Your name").fill("Twice Founder")
    twice(page, "Start the league")
    assert len(page.request.get("/api/v1/leagues").json()) == 1
    page.get_by_role("link", name="Invite and manage").click()
    page.get_by_text("Delete this league").click()
    twice(page, "Delete")
    expect(page.get_by_role("heading", name="Start a league")).to_be_visible()

    page.goto("/account/signup")
    page.get_by_label("Name", exact=True).fill("Twice Over")
    page.get_by_label("Password").fill(PASSWORD)
    twice(page, "Sign up")
    page.get_by_text("Change your password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill(OTHER_PASSWORD)
    twice(page, "Change password")
    expect(page.get_by_text("Your password is changed")).to_be_visible()
    token = site.python(
        "from accounts import models, resets\n"
        "print(resets.token_for(models.Player.named('Twice Over')))"
    )
    page.goto(f"/account/reset/{token.strip()}")
    page.get_by_label("New password").fill(PASSWORD)
    twice(page, "Save and log in")
    expect(page.get_by_role("heading", name="Twice Over")).to_be_visible()
    page.get_by_text("Delete your account").click()
    page.locator("#delete-password").fill(PASSWORD)
    page.get_by_label("Delete my games").check()
    twice(page, "Delete account")
    expect(page.get_by_text("Your account and its games are deleted")).to_be_visible()


def test_a_lobby_a_table_and_a_review(page, site):
    page.goto(f"/races/{Remote(site).post('/api/v1/races').json()['id']}")
    twice(page, "Join the race")
    expect(page.get_by_role("heading", name="2 racers")).to_be_visible()
    twice(page, "Leave")
    expect(page).to_have_url("/races/")

    game = open_practice(page, WIN[:2])
    twice(page, "Settings", posts=0)
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()
    twice(page, "Done", posts=0)
    twice(page, "Resign", posts=0)
    twice(page, "Yes, resign", posts=0)
    expect(page.locator("[data-result]")).to_contain_text("You resigned")
    page.goto(f"/games/{game}/review")
    expect(page.locator("[data-review=ready]")).to_be_visible()
    twice(page, "Try again from here")
    expect(page).to_have_url(re.compile(r"/games/\w+$"))
