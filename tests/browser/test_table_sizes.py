"""The table in the real game page, on each kind of screen."""

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.games import open_practice, press, stored_moves, view_after
from tests.support.cases import WIN
from tests.support.remote import Remote

LONG_SEED = "long-132"
_GROWTH = "3D>6 2H>3 8D>10 6S>7 7D>9 JC>1 JC>5 JS>1 4D>1 3H>1 2S>1 9D>1 5H>1"
GROWTH = _GROWTH.split()
SIZES = {
    "phone": PHONE,
    "phone on its side": {"width": 640, "height": 360},
    "tablet": {"width": 768, "height": 1024},
    "desktop": DESKTOP,
}

OUT_OF_REACH = """() => [...document.querySelectorAll("[data-card]")].filter((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  const onScreen = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
  return !onScreen || height < 12 || document.elementFromPoint(x + width / 2, y + 2) !== card;
}).map((card) => card.dataset.card)"""

SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


@pytest.mark.parametrize("screen", SIZES)
def test_every_card_stays_in_reach_as_a_pile_grows_to_forty(visit, site, screen):
    player = Remote(site)
    game = player.start_practice(seed=LONG_SEED)
    page = visit(site, SIZES[screen], has_touch=True, reduced_motion="reduce")
    page.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in player.cookies.items()]
    )
    page.goto(f"/games/{game}")
    state = State.start(RULE_SETS["classic"], deal_of(LONG_SEED))
    play = table.click if screen == "desktop" else table.tap
    longest = set()
    for move in [*GROWTH, None]:
        view = state.position.view()
        table.expect_position(page, view)
        longest.add(max(map(len, view["piles"])))
        assert page.evaluate(OUT_OF_REACH) == []
        assert not page.evaluate(SCROLLS)
        if move:
            play(page, move)
            state = state.play(move)
    assert {5, 21, 40} <= longest


def choose(page, label):
    press(page, "Settings")
    page.get_by_label(label).check()
    press(page, "Done")


def heights(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().height)"
    )


@pytest.mark.parametrize(("width", "height"), [(360, 640), (390, 844), (768, 1024), (1440, 900)])
def test_strips_at_the_deal_take_a_finger_and_large_cards_have_taller_ranks(
    visit, site, width, height
):
    page = visit(site, {"width": width, "height": height})
    open_practice(page)
    assert min(heights(page, "[data-pile] > *")) >= 44
    # These ranks have an unbroken left side, by which they are measured.
    names = [name for pile in view_after([])["piles"] for name in pile if name[0] in "K6"]
    usual = [table.rank_ink(page, name)["height"] for name in names]
    choose(page, "Large cards")
    large = [table.rank_ink(page, name)["height"] for name in names]
    assert min(usual) >= 10
    assert all(after >= 1.5 * before for before, after in zip(usual, large, strict=True))
    assert min(heights(page, "[data-pile] > *")) >= 44


@pytest.mark.parametrize("screen", ["phone", "phone on its side"])
def test_the_settings_fit_and_the_left_handed_layout_is_a_mirror(visit, site, screen):
    page = visit(site, SIZES[screen])
    open_practice(page)
    press(page, "Settings")
    for control in page.locator("[data-settings] :is(label, button)").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    press(page, "Done")

    def on_the_left():
        parts = ["[data-reserve]", '[data-foundation="4"]', "[data-open-settings]"]
        middle = SIZES[screen]["width"] / 2
        return [table.centre(page.locator(part))[0] < middle for part in parts]

    before = on_the_left()
    choose(page, "Left-handed")
    assert on_the_left() == [not left for left in before]
    table.drag(page, WIN[0])
    table.expect_position(page, view_after(WIN[:1]))


def test_a_game_is_won_by_touch_on_a_phone(visit, site):
    page = visit(site, PHONE)
    game = open_practice(page)
    # The last two collections win by themselves, so the table sends them.
    for move in WIN[:-2]:
        table.tap(page, move)
    expect(page.locator("[data-result]")).to_contain_text("You won")
    assert stored_moves(page, game)[:-2] == WIN[:-2]


@pytest.mark.parametrize("screen", SIZES)
def test_a_notice_covers_no_card_or_button_and_can_be_dismissed(visit, site, screen):
    page = visit(site, SIZES[screen])
    open_practice(page, GROWTH, LONG_SEED)
    press(page, "Hint")
    notice = page.locator("[data-notice]")
    expect(notice).to_contain_text("be won")
    box, felt = notice.bounding_box(), page.locator("[data-table]").bounding_box()
    assert box["y"] >= felt["y"] + felt["height"]
    for name in ("New game", "Resign"):
        page.get_by_role("button", name=name, exact=True).click(trial=True)
    press(page, "Dismiss the notice")
    expect(notice).to_be_empty()


def test_every_control_is_on_a_small_screen_with_text_twice_as_large(visit, site):
    page = visit(site, PHONE)
    fonts = {"fontSizes": {"standard": 32, "fixed": 26}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", fonts)
    game = open_practice(page, WIN[:1])
    for address in (f"/games/{game}", f"/games/{game}/replay"):
        page.goto(address)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        for control in page.locator(".stage :is(button, select, [data-clock]):visible").all():
            expect(control).to_be_in_viewport(ratio=0.99)


def test_the_light_theme_refuses_automatic_darkening(page):
    page.emulate_media(color_scheme="dark")
    page.add_init_script("localStorage.setItem('setting:theme', 'light')")
    open_practice(page)
    x, y = table.centre(page.locator("[data-pile] > :last-child").first)
    shot = {"clip": {"x": round(x), "y": round(y), "width": 4, "height": 4}}
    # A canvas is never darkened, so this looks at the felt and the pile's outline under it.
    page.evaluate("document.styleSheets[0].insertRule('.card-canvas { opacity: 0 }')")
    before = page.screenshot(**shot)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(**shot) == before
