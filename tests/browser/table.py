"""Play on a table, and read it, as a person would.

A card's element is the part of it that shows. It is in its final place from an animation's first
frame, until which the table is `aria-busy`. So none of these waits for cards to stop moving.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from playwright.sync_api import Locator, Page, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError

TIMEOUT_MS = 30_000

Point = tuple[float, float]

_READ = """() => {
  const table = document.querySelector(".card-table");
  const stacks = (selector) => [...(table?.querySelectorAll(selector) ?? [])].map(
    (stack) => [...stack.querySelectorAll(".playing-card")].map((el) => el.dataset.card ?? "??"));
  return {
    piles: stacks("[data-pile]"),
    reserve: stacks("[data-reserve]").flat(),
    foundations: stacks("[data-foundation]").filter((run) => run.length),
  };
}"""

# The rank is the first run of inked rows in the card's left third.
_RANK_INK = """async (card) => {
  await new Promise(requestAnimationFrame);
  const canvas = card.closest(".card-table").querySelector(".card-canvas");
  const [box, origin] = [card, canvas].map((each) => each.getBoundingClientRect());
  const [left, top, scale] = [box.x + 2, box.y + 2, devicePixelRatio];
  const area = [left - origin.x, top - origin.y, box.width / 3 - 2, box.height - 3];
  const pixels = area.map((length) => Math.round(length * scale));
  const { data, width, height } = canvas.getContext("2d").getImageData(...pixels);
  const rows = [];
  let darkest = [255, 255, 255];
  const sum = ([red, green, blue]) => red + green + blue;
  for (let y = 0; y < height; y++) {
    const line = data.subarray(4 * y * width);
    const row = Array.from({ length: width }, (_, x) => line.slice(4 * x, 4 * x + 3));
    const ink = row.filter((pixel) => Math.min(...pixel) < 110);
    if (ink.length) rows.push(y);
    else if (rows.length) break;
    for (const pixel of ink) if (sum(pixel) < sum(darkest)) darkest = [...pixel];
  }
  const [y, tall] = [top + rows[0] / scale, rows.length / scale];
  return { x: left, y, width: area[2], height: tall, colour: String(darkest) };
}"""

_FRONTEND = Path(__file__).parents[2] / "frontend"
_BLANK = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/styles/table/table.css">
<link rel="stylesheet" href="/styles/table/cards.css">
<body style="margin: 0">"""

_presses: WeakKeyDictionary[Page, int] = WeakKeyDictionary()


def open_blank(page: Page) -> Page:
    """Open a page with only the table's styles, from which modules import as "/scripts/..."."""
    page.route("/", lambda route: route.fulfill(body=_BLANK, content_type="text/html"))
    page.route(
        "/{scripts,styles}/**",
        lambda route: route.fulfill(path=_FRONTEND / route.request.url.split("/", 3)[3]),
    )
    page.goto("/")
    return page


def card(page: Page, name: str) -> Locator:
    return page.locator(f'.card-table [data-card="{name}"]')


def destination(page: Page, to: str) -> Locator:
    """A pile by its number, or the last foundation for "F"."""
    selector = '[data-foundation="4"]' if to == "F" else f'[data-pile="{to}"]'
    return page.locator(f".card-table {selector}")


def centre(locator: Locator, across: float = 0.5) -> Point:
    box = locator.bounding_box(timeout=TIMEOUT_MS)
    assert box is not None
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def rank_ink(page: Page, name: str) -> dict[str, Any]:
    """The box, in the window's pixels, and the colour of a card's rank as it is painted."""
    ink: dict[str, Any] = card(page, name).evaluate(_RANK_INK)
    return ink


def shown(page: Page) -> dict[str, Any]:
    """The position on the page's first table, once its elements have caught up with its picture."""
    expect(page.locator(".card-table[aria-busy]")).to_have_count(0, timeout=TIMEOUT_MS)
    position: dict[str, Any] = page.evaluate(_READ)
    return position


def expect_position(page: Page, view: dict[str, Any]) -> None:
    """Wait until the page's first table shows this position."""
    same = f"""(view) => {{
      const seen = ({_READ})();
      return Object.keys(seen).every((k) => JSON.stringify(seen[k]) === JSON.stringify(view[k]));
    }}"""
    try:
        page.wait_for_function(same, arg=view, timeout=TIMEOUT_MS)
    except PlaywrightTimeoutError:
        assert shown(page) == view


def drag(page: Page, move: str) -> None:
    """Drag with the mouse. The move need not be legal, so its outcome is not awaited."""
    name, to = move.split(">")
    _wait_until_playable(page, move)
    page.mouse.move(*centre(card(page, name)))
    page.mouse.down()
    page.mouse.move(*centre(destination(page, to)), steps=2)
    page.mouse.up()


class Finger:
    """Its events carry their own times, so a slow machine cannot turn a tap into a hold."""

    def __init__(self, page: Page) -> None:
        self._session = page.context.new_cdp_session(page)
        self._time = time.time()

    def down(self, point: Point, after: float = 0.01) -> None:
        self._send("touchStart", [point], after)

    def move(self, point: Point, after: float = 0.01) -> None:
        self._send("touchMove", [point], after)

    def up(self, after: float = 0.01) -> None:
        self._send("touchEnd", [], after)

    def _send(self, kind: str, points: list[Point], after: float) -> None:
        self._time += after
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, "timestamp": self._time}
        self._session.send("Input.dispatchTouchEvent", event)


def drag_finger(page: Page, start: Point, end: Point) -> None:
    """Slide one finger between two points, on a page that has touch."""
    finger = Finger(page)
    finger.down(start)
    finger.move(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
    finger.move(end)
    finger.up()


def click(page: Page, move: str) -> None:
    """Make a legal move by clicking its card, and then its pile if the table asks which."""
    press_through(page, move, page.mouse.click, finger=False)


def tap(page: Page, move: str) -> None:
    """As `click`, with a finger."""
    press_through(page, move, page.touchscreen.tap, finger=True)


def _wait_until_playable(page: Page, move: str) -> None:
    """A card that the last move uncovered, at either end of this one, may still be turning up."""
    playable = page.locator(f'.card-table.playable:not([aria-busy]) [data-card="{move[:2]}"]')
    expect(playable).to_be_attached(timeout=TIMEOUT_MS)
    unturned = page.locator(".card-table [data-pile] > :last-child:not([data-card])")
    expect(unturned).to_have_count(0, timeout=TIMEOUT_MS)
    page.locator(".card-table").scroll_into_view_if_needed(timeout=TIMEOUT_MS)


def press_through(
    page: Page, move: str, press: Callable[[float, float], None], *, finger: bool
) -> None:
    if move == "stock":
        press(*centre(page.locator(".card-table.dealable:not([aria-busy]) [data-reserve]")))
        return
    name, to = move.split(">")
    _wait_until_playable(page, move)
    if name[0] == "K" and to != "F" and _one_press_goes_elsewhere(page, name, int(to)):
        if finger:
            drag_finger(page, centre(card(page, name)), centre(destination(page, to)))
        else:
            drag(page, move)
        return

    def press_on(locator: Locator) -> None:
        # Two quick presses on one spot are a double click, whose second half the table ignores.
        _presses[page] = _presses.get(page, 0) + 1
        press(*centre(locator, across=(0.1, 0.5, 0.9)[_presses[page] % 3]))

    pressed = card(page, name)
    home = pressed.evaluate_handle("card => card.parentElement")
    press_on(pressed)
    page.wait_for_function(
        "([home, name]) => !home.querySelector(`[data-card='${name}']:not(.held)`)",
        arg=[home, name],
        timeout=TIMEOUT_MS,
    )
    if page.locator(".card-table .held").count():
        press_on(destination(page, to))


def _one_press_goes_elsewhere(page: Page, king: str, pile: int) -> bool:
    """A pressed King collects its run, or else takes the first empty pile."""
    collectable = page.locator(f'.card-table .collectable[data-card="{king}"]').count() > 0
    return collectable or shown(page)["piles"].index([]) + 1 != pile
