"""One-time messages, forms sent twice, and pages that say only what is so."""

import re

import pytest

from accounts.guests import new_guest
from accounts.models import Player, Token
from frontend.templatetags.pages import live_readers
from tests.accounts.members import sign_up, submit
from tests.support.results import add_sprint, add_win
from tests.support.sockets import call

UNSEEN = {
    "refresh": lambda client: client.get("/", headers={"Purpose": "background"}),
    "prefetch": lambda client: client.get("/", headers={"Sec-Purpose": "prefetch"}),
    "head": lambda client: client.head("/"),
    "hand-in": lambda client: client.post(
        "/api/v1/games", {}, content_type="application/json", headers={"Made-For": "earlier"}
    ),
}


@pytest.mark.parametrize("way", UNSEEN)
def test_a_bans_notice_waits_for_a_page_that_is_seen(client, daily, way):
    client.post("/play", {"rules": "classic"})
    Player.objects.update(is_active=False)
    UNSEEN[way](client)
    assert ["has banned" in client.get("/").text for _ in range(2)] == [True, False]


@pytest.mark.parametrize("way", UNSEEN)
def test_a_message_waits_for_a_page_that_is_seen(client, daily, way):
    client.post("/account/", {"change": "name", "name": "Hattie"})
    UNSEEN[way](client)
    assert ["name is saved" in client.get("/").text for _ in range(2)] == [True, False]


def test_reloading_a_new_tokens_page_makes_no_second_token(ann):
    def once_in(page):
        return "".join(re.findall(r'name="once" value="(\w+)"', page.text))

    once = once_in(sign_up(ann).get("/account/"))
    made, again = (submit(ann, "/account/tokens", name="Bot", once=once) for _ in range(2))
    assert ("fw_" in made.text, Token.objects.count()) == (True, 1)
    page = ann.get(again.url).text
    assert "already made" in page
    assert "fw_" not in page
    assert "fw_" in submit(ann, "/account/tokens", name="Bot", once=once_in(made)).text


def test_the_reset_page_promises_mail_only_to_a_confirmed_address(client, db, letters):
    page = client.post("/account/reset", {"email": "a@example.com"}, follow=True).text
    assert "never confirmed gets no mail" in page


def test_a_report_names_the_kind_of_game(client, daily):
    for game, words in [
        (add_win(daily, 22_000), f"won the daily of {daily.date:%-d %B %Y} in 0:22"),
        (add_sprint(new_guest(), 22_000), "won a sprint of Classic in 0:22"),
    ]:
        assert words in " ".join(client.get(f"/report?game={game.public_id}").text.split())


def test_the_histogram_is_part_of_the_page(client, daily):
    assert "Winning times" not in client.get("/leaderboards/").text
    for seconds in (11, 12, 31):
        add_win(daily, seconds * 1000)
    page = client.get("/leaderboards/").text
    assert "Most common: 0:10 to 0:15, with 2 wins." in page
    assert re.findall(r'<rect[^>]* height="(\d+)%"', page) == ["0", "0", "100", "0", "0", "0", "50"]


async def test_only_a_boards_readers_slow_its_refreshing(dial, daily, ann):
    race = (await call(ann.post, "/api/v1/races")).json()["id"]
    await dial(f"/ws/races/{race}")
    board = await dial(f"/ws/leaderboards/daily/{daily.date}")
    assert 'data-readers="1"' in (await call(ann.get, "/leaderboards/")).text
    await board.disconnect()
    assert live_readers() == 0
