"""Steps that the pages' tests share."""

import json
import re

from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser.table import expect_position
from tests.support.cases import SEED
from tests.support.remote import Remote


def view_after(moves, seed=SEED, rules="classic"):
    return State.start(RULE_SETS[rules], deal_of(seed)).trail(moves)[-1].position.view()


def open_practice(page, moves=(), seed=SEED, rules="classic"):
    """Starts a practice game after these moves, and returns its id."""
    page.goto("/play")
    open_more(page)
    record = f"Rules: {rules}\nSeed: {seed}\nMoves: {' '.join(moves)}"
    page.get_by_label("Paste a record").fill(record)
    press(page, "Open the record")
    expect_position(page, view_after(moves, seed, rules))
    return page.url.split("/games/")[1].partition("#")[0]


def open_more(page):
    page.locator("summary", has_text="More").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_unsent(page, count):
    expect(page.locator("[data-game]")).to_have_attribute("data-unsent", str(count))


def expect_notice(page, text):
    """Also finds a notice that has passed, which on a slow machine it may have."""
    page.wait_for_function("text => notices.some((seen) => seen.includes(text))", arg=text)


def record_notices(page):
    page.context.add_init_script("""
      window.notices = [];
      new MutationObserver(() => {
        const text = document.querySelector("[data-notice]")?.textContent;
        if (text && text !== notices.at(-1)) notices.push(text);
      }).observe(document, { childList: true, subtree: true });
    """)


def stored_moves(page, game_id):
    expect_unsent(page, 0)
    replay = page.request.get(f"/api/v1/games/{game_id}/replay").json()
    return [entry["move"] for entry in replay["moves"]]


class Line:
    """Stands between a page and its game's socket. Make it before the page loads."""

    def __init__(self, page):
        self.loses_moves = False
        self.loses_answers = False
        self.errors = []
        """Codes with which to answer the next moves, in place of the server."""
        self._client = None
        page.route_web_socket(re.compile("/ws/games/"), self._connect)

    def cut(self):
        self._client.close(code=4000)

    def _connect(self, client):
        self._client = client
        server = client.connect_to_server()

        def from_client(frame):
            message = json.loads(frame)
            if message["type"] == "move" and self.errors:
                code = self.errors.pop(0)
                error = {"type": "error", "seq": message["seq"], "code": code}
                client.send(json.dumps(error | {"message": f"Refused: {code}"}))
            elif not (message["type"] == "move" and self.loses_moves):
                server.send(frame)

        def from_server(frame):
            if not (self.loses_answers and json.loads(frame)["type"] == "moved"):
                client.send(frame)

        client.on_message(from_client)
        server.on_message(from_server)


def second_window(page, site):
    """The page's visitor, without a browser."""
    window = Remote(site)
    window.cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return window
