"""From a guest's first win to a member's export."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.accounts.members import PASSWORD
from tests.browser.conftest import PHONE
from tests.browser.games import expect_unsent, open_practice, press, stored_moves, view_after
from tests.browser.table import click, expect_position
from tests.browser.test_accessibility import expect_accessible
from tests.support.cases import WIN
from tests.support.remote import Remote

pytestmark = pytest.mark.worker


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def give(page, name, password, button):
    page.get_by_label(re.compile("^Name( or email)?$")).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    press(page, button)


def play(page, start, stop):
    for number in range(start, stop):
        expect_position(page, view_after(WIN[:number]))
        click(page, WIN[number])


def test_a_guest_wins_signs_up_uses_a_second_device_joins_a_league_and_exports(visit, site):
    laptop, phone = visit(site), visit(site, PHONE)
    laptop.goto("/")
    press(laptop, "Play the daily")
    expect_position(laptop, view_after([]))
    won = laptop.url.split("/games/")[1]
    same_guest = Remote(site)
    same_guest.cookies = {each["name"]: each["value"] for each in laptop.context.cookies()}
    same_guest.play(won, WIN[:-4])
    # The last two collections win by themselves.
    play(laptop, len(WIN) - 4, len(WIN) - 2)
    expect(laptop.locator("[data-result]")).to_contain_text("You won")

    in_play = open_practice(laptop)
    play(laptop, 0, 1)
    expect_unsent(laptop, 0)
    laptop.goto("/")
    follow(laptop, "Account")
    follow(laptop, "Sign up")
    give(laptop, "Marigold Fenn", "password", "Sign up")
    expect(laptop.get_by_role("alert")).to_contain_text("too common")
    expect_accessible(laptop)
    give(laptop, "Marigold Fenn", PASSWORD, "Sign up")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Marigold Fenn")
    laptop.goto(f"/games/{in_play}")
    play(laptop, 1, 3)
    expect_position(laptop, view_after(WIN[:3]))
    assert stored_moves(laptop, in_play) == list(WIN[:3])

    on_phone = open_practice(phone)
    phone.goto("/account/login?next=/leaderboards/")
    expect(phone.get_by_text("will join your account")).to_be_visible()
    expect_accessible(phone)
    give(phone, "marigold fenn", PASSWORD, "Log in")
    expect(phone.locator("tr.own").first).to_contain_text("Marigold Fenn")

    league = Remote(site).post("/api/v1/leagues", {"name": "The Hayloft"}).json()
    phone.goto(f"/invitations/{league['invitation']}")
    press(phone, "Join the league")
    expect(phone.locator("tr.own").first).to_contain_text("Marigold Fenn")

    follow(phone, "Account")
    phone.get_by_label("Let others watch my games live").uncheck()
    press(phone, "Save choice")
    expect(phone.get_by_text("Your choice is saved")).to_be_visible()
    for summary in phone.locator("main summary").all():
        summary.click()
    expect_accessible(phone)
    with phone.expect_download() as download:
        follow(phone, "Export your data")
    with ZipFile(download.value.path()) as archive:
        games = {game["id"] for game in json.loads(archive.read("games.json"))}
        assert games == {won, in_play, on_phone}
        assert "The Hayloft" in archive.read("leagues.json").decode()
        assert json.loads(archive.read("account.json"))["watchable"] is False

    press(phone, "Log out")
    follow(phone, "Log in")
    follow(phone, "Forgot your password?")
    expect(phone.get_by_text("resets are off")).to_be_visible()
    expect_accessible(phone)
    assert laptop.request.get("/api/v1/me").json()["player"]["name"] == "Marigold Fenn"
