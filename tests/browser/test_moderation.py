"""A moderator, from logging in to a held win's place on the live board."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.games import press
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import WIN
from tests.support.remote import Remote

PASSWORD = "barley in the loft"


def test_a_moderator_judges_a_held_win(visit, new_site):
    site = new_site(MIN_MS_PER_MOVE=10**8)
    Remote(site).post("/api/v1/account/signup", {"name": "Warden", "password": PASSWORD})
    site.python(
        "from django.core.management import call_command as run; run('moderator', 'Warden')"
    )
    winner = Remote(site)
    winner.post("/api/v1/account/name", {"name": "Speedy"})
    game = winner.start_daily()
    winner.play(game, WIN)

    board = visit(site, PHONE)
    board.goto("/leaderboards/")
    expect(board.locator("[data-connection]")).to_have_text("Live")
    row = board.locator(f'[data-rows] tr[data-game="{game}"]')
    expect(row).to_have_count(0)

    today = visit(site)
    today.context.add_cookies(
        [{"name": name, "value": text, "url": site.url} for name, text in winner.cookies.items()]
    )
    today.goto("/")
    headline = today.locator("[data-fresh=headline]")
    expect(headline).to_have_text(re.compile(r"You won in [\d:]+\."))

    page = visit(site)
    page.goto("/admin/")
    page.locator("input[name=name]").fill("Warden")
    page.locator("input[name=password]").fill(PASSWORD)
    press(page, "Log in")
    expect(page.get_by_role("cell", name="Held")).to_be_visible()
    expect_accessible(page)
    page.get_by_role("link", name="Speedy").click()
    expect(page.get_by_role("img", name="The pause before each move")).to_be_visible()
    expect_accessible(page)
    with page.context.expect_page() as opened:
        press(page, "Open the replay")
    expect(opened.value).to_have_url(re.compile(f"/games/{game}/replay"))
    expect(opened.value).to_have_title(re.compile("Speedy"))
    opened.value.wait_for_load_state()
    opened.value.close()
    press(page, "Approve")
    expect(page.get_by_text("No win is waiting.")).to_be_visible()
    expect(row).to_contain_text("Speedy")
    expect(headline).to_contain_text("1st of 1")
    expect(today.locator("[data-note]")).not_to_contain_text("moderator has checked")

    page.goto(f"/report?game={game}")
    expect_accessible(page)
    page.get_by_label("What is wrong?").fill("On second thoughts")
    press(page, "Send the report")
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()

    page.goto("/admin/decisions/?action__exact=approve")
    expect_accessible(page)
    page.get_by_role("link", name="A win by Speedy").click()
    expect(page.get_by_text("On second thoughts")).to_be_visible()
    page.get_by_role("button", name="Reverse decision").click()
    expect(page.get_by_role("cell", name="Held, 1 report")).to_be_visible()
    expect(row).to_have_count(0)
    expect(headline).to_have_text(re.compile(r"You won in [\d:]+\."))

    page.goto("/api/v1/docs")
    expect_accessible(page)
