"""What people expect because other sites do it."""

import pytest
from playwright.sync_api import expect

from tests.browser import table
from tests.browser.games import open_practice, stored_moves, view_after
from tests.support.cases import WIN

pytestmark = pytest.mark.worker

# A browser prints no backgrounds unless it is asked to, so text must stand out from white.
_PALE_TEXT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const contrast = (colour) => {
    for (pen.fillStyle of ["white", colour]) pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) =>
      value > 10 ? ((value / 255 + 0.055) / 1.055) ** 2.4 : value / 3294);
    return 1.05 / (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  };
  return [...document.querySelectorAll("body *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .filter((each) => each.checkVisibility() && contrast(getComputedStyle(each).color) < 4.5)
    .map((each) => each.cloneNode().outerHTML);
}"""


def test_a_right_click_cancels_a_drag(page):
    game = open_practice(page)
    card, pile = WIN[0].split(">")
    page.evaluate("addEventListener('contextmenu', (e) => (window.menu = !e.defaultPrevented))")
    page.mouse.move(*table.centre(table.card(page, card)))
    page.mouse.down()
    page.mouse.move(*table.centre(page.locator("[data-pile]").nth(int(pile) - 1)), steps=4)
    page.mouse.down(button="right")
    page.mouse.up(button="right")
    page.mouse.up()
    expect(page.locator("[data-moves]")).to_have_text("0 moves")
    table.expect_position(page, view_after([]))
    assert page.evaluate("window.menu") is False
    table.drag(page, WIN[0])
    assert stored_moves(page, game) == [WIN[0]]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_print_in_dark_text(visit, site, theme):
    page = visit(site, color_scheme=theme)
    page.emulate_media(media="print")
    pale = {}
    for address in ("/", "/play", "/rules", "/leaderboards/", "/calendar/", "/leagues/", "/live"):
        page.goto(address)
        pale[address] = page.evaluate(_PALE_TEXT)
    assert not any(pale.values()), pale
