"""The site on a phone with no signal. The server stops too, since a worker might reach it."""

import json
import re
import shutil
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from games.solver.shortest import par_line
from tests.accounts.members import PASSWORD
from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, press, second_window, stored_moves, view_after
from tests.browser.table import expect_position, tap
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import SCORPION_SEED, SCORPION_WIN, SEED, WIN
from tests.support.processes import ROOT, wait_until

APPS = ["accounts", "config", "core", "friends", "frontend", "games", "leaderboards", "moderation"]
EVERYTHING_KEPT = """async () => {
  const texts = [JSON.stringify(localStorage), JSON.stringify(sessionStorage)];
  for (const name of await caches.keys()) {
    for (const { url } of await (await caches.open(name)).keys()) texts.push(url);
  }
  return texts.join(" ");
}"""
# The page has deals to fetch, and a hand-in that outlasts its wait before it installs.
NOTE_WHAT_PRECEDES_TAKE_OVER = """{
  let mayHandIn = false;
  localStorage.removeItem("offline-deals");
  navigator.locks.request("handing in", async () => {
    await new Promise((resolve) => setTimeout(resolve, 4000));
    mayHandIn = true;
  });
  const { postMessage } = ServiceWorker.prototype;
  ServiceWorker.prototype.postMessage = function (message) {
    window.beforeTakeOver = { mayHandIn, hasDeals: "offline-deals" in localStorage };
    postMessage.call(this, message);
  };
}"""


def installed_on(visit, site):
    page = visit(site, PHONE, service_workers="allow")
    page.goto("/")
    is_ready = "!!navigator.serviceWorker.controller && 'offline-deals' in localStorage"
    wait_until(lambda: page.evaluate(is_ready), "the site to be installed")
    return page


def lose_signal(page, site):
    site.kill()
    page.context.set_offline(True)


def regain_signal(page, site):
    site.start()
    page.context.set_offline(False)


def reach(page, path):
    """A server that has just started may be slow, and the worker stands in for a late page."""

    def is_the_servers():
        page.goto(path)
        return page.locator("html[data-origin]").count()

    wait_until(is_the_servers, f"the server's own {path}")


@contextmanager
def behind_a_lone_proxy(site):
    class NoServer(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(502)

    site.kill()
    with ThreadingHTTPServer(("127.0.0.1", site.port), NoServer) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            proxy.shutdown()


def kept(page, prefix):
    stored = page.evaluate("({ ...localStorage })")
    return [json.loads(value) for key, value in stored.items() if key.startswith(prefix)]


def deal(page):
    """Presses New game, and gives the seed with a line that wins it."""
    press(page, "New game")
    page.wait_for_url("**/offline/table?game=*")
    seed = kept(page, "offline-game:" + page.url.partition("=")[2])[0]["seed"]
    expect_position(page, view_after([], seed))
    return seed, par_line(RULE_SETS["classic"], deal_of(seed)).moves


def play(page, moves):
    for move in moves:
        if not page.locator("[data-result][data-status]").count():
            tap(page, move)


def post(page, path, body=None):
    page.request.get("/api/v1/me")
    [token] = [each["value"] for each in page.context.cookies() if each["name"] == "csrftoken"]
    answer = page.request.post(f"/api/v1/{path}", data=body or {}, headers={"X-CSRFToken": token})
    assert answer.ok, answer.text()
    return answer.json()


def history(page):
    name = page.request.get("/api/v1/me").json()["player"]["name"]
    return page.request.get(f"/api/v1/players/{name}/games").json()["games"]


def test_a_game_won_offline_reaches_the_history_once(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    assert page.request.get("/api/v1/me").json()["player"] is None
    [store] = kept(page, "offline-deals")
    assert all(len(store["seeds"][name]) >= 20 for name in RULE_SETS)

    lose_signal(page, site)
    page.reload()
    expect(page.get_by_role("heading", name="Play without a signal")).to_be_visible()
    expect_accessible(page)
    seed, line = deal(page)
    assert seed in store["seeds"]["classic"]
    play(page, line[:2])
    press(page, "Undo")
    page.reload()
    expect_position(page, view_after(line[:1], seed))
    expect_accessible(page)
    play(page, line[1:])
    expect(page.locator("[data-result]")).to_contain_text("You won")
    [game] = kept(page, "offline-game:")

    page.close()
    regain_signal(page, site)
    tabs = [page.context.new_page(), page.context.new_page()]
    for tab in tabs:
        tab.goto("/rules", wait_until="commit")
    wait_until(lambda: not kept(tabs[0], "offline-game:"), "the game to be handed in")
    # As if the answer had been lost.
    tabs[1].evaluate(
        "game => { localStorage[`offline-game:${game.key}`] = JSON.stringify(game) }", game
    )
    tabs[1].reload()
    expect(tabs[1].get_by_text("played offline is in your history")).to_be_visible()
    [listed] = history(tabs[0])
    assert (listed["status"], listed["ranked"]) == ("won", False)
    replay = tabs[0].request.get(f"/api/v1/games/{listed['id']}/replay").json()
    assert [entry["move"] for entry in replay["moves"]] == game["moves"]
    assert [entry["elapsed_ms"] for entry in replay["moves"]] == game["times"]


def test_an_older_store_gains_a_new_rule_set_which_is_played_through_its_stock(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    [store] = kept(page, "offline-deals")
    keep = "store => { localStorage['offline-deals'] = JSON.stringify(store) }"
    del store["seeds"]["scorpion"], store["release"]
    page.evaluate(keep, store)
    page.reload()
    wait_until(lambda: kept(page, "offline-deals")[0]["seeds"].get("scorpion"), "its deals")

    lose_signal(page, site)
    page.evaluate(keep, store | {"seeds": {"scorpion": [SCORPION_SEED]}})
    page.reload()
    page.get_by_role("radio", name="Scorpion").check()
    press(page, "New game")
    line = SCORPION_WIN[: SCORPION_WIN.index("stock") + 2]
    expect_position(page, view_after([], SCORPION_SEED, "scorpion"))
    play(page, line[:-1])
    press(page, "Undo")
    page.reload()
    expect_position(page, view_after(line[:-2], SCORPION_SEED, "scorpion"))
    play(page, line[-2:])
    expect_position(page, view_after(line, SCORPION_SEED, "scorpion"))

    regain_signal(page, site)
    reach(page, "/play")
    wait_until(lambda: "sent" in kept(page, "offline-game:")[0], "the game to be handed in")
    expect(page.locator(".other-games .games")).to_contain_text("Scorpion")
    replay = page.request.get(f"/api/v1/games/{history(page)[0]['id']}/replay").json()
    assert [entry["move"] for entry in replay["moves"]] == [*line[:-1], "undo", *line[-2:]]


def test_a_ranked_game_reloaded_offline_keeps_its_moves_and_its_clock(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    game = post(page, "daily/game")["id"]
    page.goto(f"/games/{game}")
    tap(page, WIN[0])
    expect_unsent(page, 0)
    lose_signal(page, site)
    tap(page, WIN[1])
    expect_unsent(page, 1)
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 600)
    page.reload()
    expect_position(page, view_after(WIN[:2]))
    expect(page.locator("[data-clock]")).to_have_text(re.compile(r"^1\d:"))
    expect(page.get_by_role("button", name=re.compile("Pause|Hint"))).to_have_count(0)
    tap(page, WIN[2])
    expect_unsent(page, 2)
    page.reload()
    expect_position(page, view_after(WIN[:3]))
    everything = page.evaluate(EVERYTHING_KEPT)
    hidden = State.start(RULE_SETS["classic"], deal_of(SEED)).position.hidden_cards()
    assert not [secret for secret in (SEED, *hidden) if re.search(f"\\b{secret}\\b", everything)]

    regain_signal(page, site)
    expect_unsent(page, 0)
    # The server's clock is the true one.
    expect(page.locator("[data-clock]")).to_have_text(re.compile(r"^\d:"))
    with second_window(page, site).socket(f"/ws/games/{game}") as socket:
        assert [entry["move"] for entry in socket.receive("state")["log"]] == WIN[:3]


def test_a_game_begun_offline_waits_for_its_own_login_and_goes_on_online(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    ann = {"name": "Ann", "password": PASSWORD}
    post(page, "account/signup", ann)
    page.goto(f"/games/{post(page, 'games', {'seed': SEED})['id']}")
    expect_position(page, view_after([]))
    assert len(kept(page, "seen:")) == 1
    lose_signal(page, site)
    seed, line = deal(page)
    play(page, line[:2])
    press(page, "Pause")
    page.reload()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()

    regain_signal(page, site)
    post(page, "account/logout")
    post(page, "account/signup", ann | {"name": "Bob"})
    reach(page, "/")
    expect(page.get_by_text("1 game played offline under another login")).to_be_visible()
    assert (kept(page, "seen:"), history(page)) == ([], [])
    assert "Ann" not in page.evaluate(EVERYTHING_KEPT)
    with page.expect_event("dialog", lambda question: not question.dismiss()):
        press(page, "Discard")

    post(page, "account/login", ann)
    page.reload()
    onward = page.locator(".banner").get_by_role("link", name="Continue")
    expect(onward).to_be_visible()
    lose_signal(page, site)
    onward.click()
    page.wait_for_url("**/offline/table?game=*")
    press(page, "Resume")
    play(page, line[2:3])
    expect_position(page, view_after(line[:3], seed))

    regain_signal(page, site)
    reach(page, "/")
    onward.click()
    press(page, "Resume")
    expect_position(page, view_after(line[:3], seed))
    tap(page, line[3])
    assert stored_moves(page, page.url.rpartition("/")[2]) == list(line[:4])
    assert (kept(page, "offline-game:"), len(history(page))) == ([], 2)


def test_a_gentle_deal_resumed_offline_shows_no_clock_and_counts_its_time(visit, new_site):
    site = new_site()
    page = installed_on(visit, site)
    game = post(page, "daily/gentle")["id"]
    replay = f"/api/v1/games/{game}/replay"
    [move, *_], _ = par_line(RULE_SETS["classic"], tuple(page.request.get(replay).json()["deal"]))
    page.goto(f"/games/{game}")
    expect(page.locator("dialog", has_text="clock")).to_have_count(0)
    with page.expect_response("**/pause?*") as answer:
        press(page, "Pause")
    paused_ms = answer.value.json()["elapsed_ms"]
    lose_signal(page, site)
    page.reload()
    expect(page.get_by_role("heading", name="Gentle deal")).to_be_visible()
    press(page, "Resume")
    expect(page.locator("[data-clock]")).to_be_hidden()
    expect(page.locator("dialog", has_text="clock")).to_have_count(0)
    page.wait_for_timeout(2000)
    tap(page, move)
    expect_unsent(page, 1)
    page.goto("/offline")

    regain_signal(page, site)
    reach(page, "/rules")
    wait_until(lambda: page.request.get(replay).json()["moves"], "the move to be sent")
    assert page.request.get(replay).json()["moves"][0]["elapsed_ms"] > paused_ms + 1000


@pytest.fixture
def next_release(tmp_path):
    """The command of a copy of the site whose offline pages and assets differ."""
    for app in APPS:
        shutil.copytree(ROOT / app, tmp_path / app)
    shutil.copy(ROOT / "manage.py", tmp_path)
    for name in "templates/offline/lobby.html", "static/bundles/offline/lobby.js":
        file = tmp_path / "frontend" / name
        file.write_text(
            file.read_text().replace("a signal", "a mast").replace("in store", "put by")
        )
    file.with_suffix(".js.br").unlink()
    return sys.executable, str(tmp_path / "manage.py")


def test_a_new_release_replaces_an_installed_copy_but_not_in_mid_game(
    visit, new_site, next_release
):
    site = new_site()
    table = installed_on(visit, site)
    [old] = table.evaluate("caches.keys()")
    [old_deals] = kept(table, "offline-deals")
    lose_signal(table, site)
    table.reload()
    seed, line = deal(table)
    play(table, line[:1])

    site.command = next_release
    regain_signal(table, site)
    other = table.context.new_page()
    reach(other, "/rules")
    is_waiting = "navigator.serviceWorker.getRegistration().then(({ waiting }) => !!waiting)"
    wait_until(lambda: other.evaluate(is_waiting), "the new release to be installed")
    # With its deals in, this page has had its one chance to let the release take over.
    wait_until(
        lambda: kept(other, "offline-deals")[0]["release"] != old_deals["release"], "new deals"
    )
    play(table, line[1:3])
    expect_position(table, view_after(line[:3], seed))
    assert other.evaluate(is_waiting)
    assert old in other.evaluate("caches.keys()")

    table.add_init_script(NOTE_WHAT_PRECEDES_TAKE_OVER)
    table.goto("/rules")
    wait_until(lambda: old not in other.evaluate("caches.keys()"), "the old release to go")
    # A request that came later could keep the old worker.
    assert table.evaluate("beforeTakeOver") == {"mayHandIn": True, "hasDeals": True}
    assert len(other.evaluate("caches.keys()")) == 1
    wait_until(lambda: "sent" in kept(other, "offline-game:")[0], "the game to be handed in")
    assert [game["status"] for game in history(other)] == ["playing"]
    with behind_a_lone_proxy(site):
        other.goto("/")
        expect(other.get_by_role("heading", name="Play without a mast")).to_be_visible()
        expect(other.get_by_text("winnable deals put by")).to_be_visible()
        deal(other)


def test_where_no_worker_is_allowed_the_table_works_and_nothing_is_kept(visit, site):
    page = visit(site, PHONE)
    # As on plain HTTP.
    page.add_init_script(
        "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.locks"
    )
    game = post(page, "games", {"seed": SEED})["id"]
    page.goto(f"/games/{game}")
    tap(page, WIN[0])
    assert stored_moves(page, game) == WIN[:1]
    assert page.evaluate("Object.keys(localStorage).sort()") == [
        "setting:captions",
        "setting:warmup",
    ]
