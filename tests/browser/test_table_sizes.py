"""The table in the real game page, on each kind of screen."""

import pytest

from games.engine import RULE_SETS, State, deal_of
from tests.browser import table
from tests.browser.conftest import DESKTOP, PHONE
from tests.support.remote import Remote

SEED = "long-132"
GROWTH = "3D>6 2H>3 8D>10 6S>7 7D>9 JC>1 JC>5 JS>1 4D>1 3H>1 2S>1 9D>1 5H>1"
SIZES = {
    "phone": PHONE,
    "phone on its side": {"width": 640, "height": 360},
    "tablet": {"width": 768, "height": 1024},
    "desktop": DESKTOP,
}

OUT_OF_REACH = """() => [...document.querySelectorAll("[data-card]")].filter((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  const foot = y + card.firstElementChild.offsetHeight;
  const onScreen = x >= 0 && y >= 0 && x + width <= innerWidth && foot <= innerHeight;
  return !onScreen || height < 4 || document.elementFromPoint(x + width / 2, y + 2) !== card;
}).map((card) => card.dataset.card)"""

SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


@pytest.mark.parametrize("screen", SIZES)
def test_every_card_stays_in_reach_as_a_pile_grows_to_forty(visit, site, screen):
    player = Remote(site)
    game = player.start_practice(seed=SEED)
    page = visit(site, SIZES[screen], has_touch=True, reduced_motion="reduce")
    page.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in player.cookies.items()]
    )
    page.goto(f"/games/{game}")
    state = State.start(RULE_SETS["classic"], deal_of(SEED))
    play = table.click if screen == "desktop" else table.tap
    longest = set()
    for move in [*GROWTH.split(), None]:
        view = state.position.view()
        table.expect_position(page, view)
        longest.add(max(map(len, view["piles"])))
        assert page.evaluate(OUT_OF_REACH) == []
        assert not page.evaluate(SCROLLS)
        if move:
            play(page, move)
            state = state.play(move)
    assert {5, 21, 40} <= longest
