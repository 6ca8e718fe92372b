"""Behind a proxy that drops Upgrade, no press starts a clock."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SEED
from tests.support.plain_proxy import PlainProxy
from tests.support.remote import Remote


def test_nothing_starts_and_the_log_says_why(visit, site):
    friend = Remote(site)
    game = friend.start_practice(seed=SEED)
    friend.play(game, ["resign"])
    challenge = friend.post(f"/api/v1/games/{game}/challenge").json()["id"]
    race = friend.post("/api/v1/races").json()["id"]
    event = friend.post("/api/v1/events", {"name": "Behind a proxy"}).json()["id"]
    starts = {
        "/sprint": ["Start the sprint"],
        f"/challenges/{challenge}": ["Play the challenge"],
        "/races/": ["Race someone now", "Make a race"],
        f"/races/{race}": ["Join the race"],
        f"/events/{event}": ["Join the event"],
        "/": ["Play the daily"],
    }
    with PlainProxy(site) as proxy:
        page, posts = visit(proxy, PHONE), []
        page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url))
        for path, buttons in starts.items():
            for button in buttons:
                page.goto(path)
                for field in page.locator("input[required]:visible[type=text]").all():
                    field.fill("Behind It")
                press(page, button)
                expect(page.get_by_role("alertdialog")).to_contain_text("Nothing was used up")
                if path == "/":
                    expect_accessible(page)
        assert (posts, page.request.get("/api/v1/me").json()) == ([], {"player": None})

        # A program starts games as ever. A racer who came in that way is not kept present.
        window = Remote(proxy)
        assert window.post(f"/api/v1/races/{race}/join").is_success
        page.context.add_cookies(
            [
                {"name": name, "value": text, "url": proxy.url}
                for name, text in window.cookies.items()
            ]
        )
        page.goto(f"/races/{race}")
        expect(page.get_by_role("button", name="Leave")).to_be_visible()
        expect(page.locator("[data-line-down]")).to_be_visible()
        assert posts == []
        assert window.post("/api/v1/daily/game").is_success
    assert "came without its Upgrade header" in site.output


def test_a_press_goes_through_once_sockets_are_back(page):
    is_blocked = True
    page.route_web_socket(
        re.compile("/ws/check"),
        lambda line: line.close() if is_blocked else line.connect_to_server(),
    )
    page.goto("/races/")
    page.get_by_label("Your name").fill("Patient Host")
    press(page, "Make a race")
    expect(page.get_by_role("alertdialog").get_by_role("link")).to_have_attribute(
        "href", "/contact"
    )
    is_blocked = False
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="1 racer")).to_be_visible()


def test_a_press_waits_for_no_socket_where_they_work(page):
    opened = []
    page.on("websocket", lambda line: opened.append(line.url))
    # Today has a socket of its own to go by. The other page asks as it loads.
    for path, button, checks in [
        ("/", "Play the daily", 0),
        ("/sprint", "Start the sprint", 1),
    ]:
        page.goto(path)
        expect(page.locator("html")).to_have_attribute("data-websocket", "works")
        press(page, button)
        expect(page).to_have_url(re.compile("/games/"))
        assert sum(url.endswith("/ws/check") for url in opened) == checks


def test_a_press_is_not_refused_for_a_check_that_stalled_before_it(page):
    lines = []

    def stall_the_first(line):
        lines.append(line)
        if len(lines) > 1:
            line.connect_to_server()

    page.route_web_socket(re.compile("/ws/check"), stall_the_first)
    page.goto("/sprint")
    press(page, "Start the sprint")
    expect(page.locator(".busy")).to_be_visible()
    lines[0].close()
    expect(page).to_have_url(re.compile("/games/"))


def test_without_javascript_no_button_starts_a_clock(visit, site):
    page = visit(site, java_script_enabled=False)
    for path in ("/", "/sprint", "/races/"):
        page.goto(path)
        needy = page.locator("[data-needs-socket]")
        assert (needy.count() > 0, needy.filter(visible=True).count()) == (True, 0)
        assert "needs JavaScript" in page.locator("main").inner_text()
