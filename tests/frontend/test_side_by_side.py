"""Who may put two replays on one clock, and which are offered."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import escape

from games.engine import State
from games.models import Game
from tests.frontend.results import finish, game_at, start, winner
from tests.frontend.test_page_source import MARKUP, cards_in
from tests.support.cases import SEED


def pair(first, second):
    return f"/games/{first.public_id}/replay/{second.public_id}"


def compare(client, game, **query):
    return client.get(f"/games/{game.public_id}/compare", query)


def offered(client, game):
    ids = re.findall(r'/replay/(\w+)"', compare(client, game).text)
    return [Game.objects.get(public_id=public_id) for public_id in ids]


def test_each_of_two_games_is_checked(client, daily, clock):
    own, won = finish(start(client), "resigned"), winner(daily, MARKUP, 60_000)
    for address in (pair(own, won), pair(won, own), f"/games/{won.public_id}/compare"):
        page = client.get(address)
        assert (page.status_code, cards_in(page)) == (403, set())
    assert offered(client, own) == []
    assert "would give away" in compare(client, own, link=won.public_id).text

    hidden = State.start(daily.rule_set, daily.deal).position.hidden_cards()
    assert cards_in(client.get(pair(own, own))) == set(daily.deal) - set(hidden)

    clock.now = daily.contested_until
    for page in (Client().get(pair(own, won)), compare(Client(), own)):
        assert escape(MARKUP) in page.text
        assert "<img" not in page.text


def test_the_days_fastest_and_ones_own_games_are_offered(client, daily):
    first, second, third = (winner(daily, f"Mouse {i}", 60_000 + i) for i in range(3))
    own = finish(start(client))
    assert offered(client, third) == [first, own]
    assert offered(client, first) == [second, own]
    assert offered(client, own) == [first]


def test_the_offers_confirm_no_guess_at_a_contested_deal(client, daily):
    own = finish(start(client), "resigned")
    guess = game_at(client.post("/play", {"rules": daily.rules, "seed": SEED}))
    assert guess.cards == own.cards
    assert offered(client, own) == offered(client, guess) == []


def test_other_racers_are_offered_once_the_viewer_may_see_them(ann, bob, clock, known_deal):
    race = "/api/v1/races/" + ann.post("/api/v1/races").json()["id"]
    bob.post(f"{race}/join")
    ann.post(f"{race}/start")
    clock.now += timedelta(seconds=10)
    own, other = finish(ann.player.games.get(), "resigned"), bob.player.games.get()
    assert offered(ann.client, own) == []
    assert ann.client.get(pair(own, other)).status_code == 403
    finish(other)
    assert offered(ann.client, own) == [other]


@pytest.mark.parametrize("link", ["{}", " https://a.example/games/{}/replay#7 ", "/results/{}"])
def test_a_pasted_link_chooses_the_second_game(client, db, link):
    first, second = (game_at(client.post("/play", {"rules": "open", "seed": s})) for s in "12")
    address = compare(client, first, link=link.format(second.public_id)).url
    assert address == pair(first, second)
    assert "Different deals" in client.get(address).text


@pytest.mark.parametrize(
    ("link", "cause"),
    [("", "a link to a game,"), (MARKUP, "a link to a game,"), ("a" * 16, "no game")],
)
def test_a_bad_link_is_refused_with_its_cause(client, db, link, cause):
    game = game_at(client.post("/play", {"rules": "open", "seed": "1"}))
    page = compare(client, game, link=link)
    assert page.status_code == 400
    assert cause in page.text
    assert "<img" not in page.text


def test_two_games_of_one_player_are_told_apart_whichever_side_they_are_on(client, db):
    first, second = (game_at(client.post("/play", {"rules": "open", "seed": s})) for s in "12")
    labels = ["Earlier game", "Later game"]
    assert re.findall(r'"Table \d: (.*?)"', client.get(pair(first, second)).text) == labels
    assert re.findall(r'"Table \d: (.*?)"', client.get(pair(second, first)).text) == labels[::-1]
