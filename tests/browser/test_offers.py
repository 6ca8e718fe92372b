"""Two offers that need a player with a past: a way out of a dead end, and the home screen."""

from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, press, second_window, view_after
from tests.browser.table import expect_position
from tests.browser.test_offline import post
from tests.support.cases import LOSS, LOSS_SEED

GIVE_A_PAST = f"""
from datetime import timedelta
from django.utils import timezone
from games.models import Game
from tests.support.results import add_win
from tests.support.visitors import deal_today
sprint = Game.objects.get()
Game.objects.update(cards="{" ".join(deal_of(LOSS_SEED))}")
for back in (1, 2):
    add_win(deal_today(now=timezone.now() - timedelta(days=back)), 60_000, sprint.player)
"""
OFFER_INSTALL = """() => {
  const prompt = () => { window.wasPrompted = true };
  dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""


def test_a_ranked_dead_end_leads_back_and_a_regular_is_offered_the_home_screen(visit, new_site):
    site = new_site()
    page = visit(site, PHONE)
    game = post(page, "sprint")["id"]
    site.python(GIVE_A_PAST)
    second_window(page, site).play(game, LOSS)
    page.goto(f"/games/{game}")
    press(page, "Go back to the last turned card")
    trail = State.start(RULE_SETS["classic"], deal_of(LOSS_SEED)).trail(LOSS)
    turned_at = max(seq for seq, state in enumerate(trail[:-1]) if state.turned)
    expect_position(page, view_after(LOSS[:turned_at], LOSS_SEED))
    expect_unsent(page, 0)
    expect(page.locator("[data-offers]")).to_be_hidden()

    page.goto("/")
    banner = page.locator("[data-home-screen]")
    expect(banner).to_be_hidden()
    page.evaluate(OFFER_INSTALL)
    press(page, "Add to home screen")
    assert page.evaluate("wasPrompted")
    page.reload()
    page.evaluate(OFFER_INSTALL)
    expect(banner).to_be_hidden()
