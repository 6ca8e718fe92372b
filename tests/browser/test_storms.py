"""However a game is handled, the table ends up showing the server's position."""

import re

from playwright.sync_api import expect

from tests.browser.games import Line, expect_unsent, open_practice, stored_moves, view_after
from tests.browser.table import card, centre, drag, expect_position, shown
from tests.support.cases import WIN
from tests.support.processes import wait_until

OUTAGE_MS = 10_000
YEAR_MS = 365 * 24 * 3600 * 1000
# Only `Date` is replaced. Timers and `performance.now` don't follow a device's clock either.
SHIFTING_DATE = f"""{{
  const RealDate = Date;
  window.dateShift = {YEAR_MS};
  window.Date = class extends RealDate {{
    constructor(...given) {{ super(...(given.length ? given : [Date.now()])); }}
    static now() {{ return RealDate.now() + dateShift; }}
  }};
}}"""


class BreakableLine(Line):
    down = False

    def _connect(self, client):
        if self.down:
            client.close(code=4000)
        else:
            super()._connect(client)


def expect_the_servers_position(page, game):
    moves = stored_moves(page, game)
    expect_position(page, view_after(moves))
    return moves


def test_triple_clicks_then_rapid_undos_and_redos(page):
    game = open_practice(page)
    for move in WIN[:12]:
        name = move[:2]
        if card(page, name).count():
            page.mouse.click(*centre(card(page, name)), click_count=3)
    for name in view_after([])["reserve"] + [pile[-1] for pile in view_after([])["piles"]]:
        page.mouse.click(*centre(card(page, name)), click_count=3)
    assert expect_the_servers_position(page, game)

    game = open_practice(page, WIN[:25])
    page.keyboard.type(("u" * 25 + "y" * 25) * 2)
    moves = expect_the_servers_position(page, game)
    assert moves == WIN[:25] + (["undo"] * 25 + WIN[:25]) * 2


def test_ten_seconds_offline_then_a_reload_with_moves_unsent(page):
    line = BreakableLine(page)
    game = open_practice(page)
    drag(page, WIN[0])
    expect_unsent(page, 0)
    line.down = True
    line.cut()
    expect(page.locator("[data-connection]")).to_have_text("Offline")
    back_at = page.evaluate("performance.now()") + OUTAGE_MS
    drag(page, WIN[1])
    expect_position(page, view_after(WIN[:2]))
    page.wait_for_function("at => performance.now() > at", arg=back_at, polling=100)
    expect_unsent(page, 1)
    line.down = False
    page.evaluate("dispatchEvent(new Event('online'))")
    assert expect_the_servers_position(page, game) == WIN[:2]

    line.down = True
    line.cut()
    drag(page, WIN[2])
    page.keyboard.type("uy")
    expect_unsent(page, 3)
    page.reload()
    expect(page.get_by_text("reach the server")).to_be_visible()
    line.down = False
    expect_position(page, view_after(WIN[:3]))
    assert expect_the_servers_position(page, game) == [*WIN[:3], "undo", WIN[2]]


def test_two_tabs_take_turns_and_then_collide(page):
    game = open_practice(page)
    tabs = [page, page.context.new_page()]
    tabs[1].goto(f"/games/{game}")
    for n, move in enumerate(WIN[:6]):
        expect_position(tabs[n % 2], view_after(WIN[:n]))
        drag(tabs[n % 2], move)
    for tab in tabs:
        expect_position(tab, view_after(WIN[:6]))
    for keys in ("uu", "uy", "yu", "uuy"):
        for tab in tabs:
            tab.keyboard.type(keys)

    # A move that a tab has taken back may still be on its way, and be stored after all.
    def agree():
        moves = stored_moves(page, game)
        return len(moves) > 6 and all(shown(tab) == view_after(moves) for tab in tabs)

    for tab in tabs:
        expect_unsent(tab, 0)
    wait_until(agree, "both tabs to show the server's position")


def test_the_devices_clock_changes_nothing(page):
    page.add_init_script(SHIFTING_DATE)
    game = open_practice(page, WIN[:-3])
    clock = page.get_by_role("timer")
    for shift in (-YEAR_MS, 2 * YEAR_MS):
        page.evaluate("shift => { dateShift = shift }", shift)
        before = clock.inner_text()
        expect(clock).not_to_have_text(before)
        after = clock.inner_text()
        assert re.fullmatch(r"\d\d?:\d\d", after)
        assert after.zfill(5) > before.zfill(5)
    drag(page, WIN[-3])
    time = page.locator('[data-field="time"]')
    expect(time).not_to_be_empty()
    minutes, ms = divmod(page.request.get(f"/api/v1/games/{game}/replay").json()["time_ms"], 60_000)
    expect(time).to_have_text(f"{minutes}:{ms // 1000:02}")
