from datetime import timedelta

import pytest
from django.test import Client
from django.utils.html import escape

from accounts.models import Player
from games.models import Game, Race
from games.races.actions import COUNTDOWN
from tests.frontend.results import finish
from tests.frontend.test_page_source import MARKUP, cards_in
from tests.support.cases import SEED

WANTED = {"rules": "classic", "minutes": "5"}

pytestmark = pytest.mark.usefixtures("db", "known_deal")


@pytest.fixture
def started(client):
    path = client.post("/races/", WANTED).url
    Client().post(f"/api/v1{path}/join")
    client.post(f"/api/v1{path}/start")
    return path


@pytest.mark.parametrize(
    ("field", "error"), [("rules", "Choose a rule set."), ("minutes", "Choose a time limit.")]
)
def test_a_bad_choice_is_named_and_makes_nothing(client, field, error):
    page = client.post("/races/", WANTED | {field: "0"})
    assert (page.status_code, error in page.text) == (400, True)
    assert not Race.objects.exists()
    assert not Player.objects.exists()


def test_opening_the_link_neither_joins_nor_makes_a_player(client):
    path = client.post("/races/", WANTED).url
    Player.objects.update(name=MARKUP)
    page = Client().get(path)
    assert escape(MARKUP) in page.text
    assert "<img" not in page.text
    assert (Race.objects.get().minutes, Player.objects.count()) == (5, 1)
    assert client.get("/races/none").status_code == 404
    assert client.post(path).status_code == 405


def test_only_a_racer_gets_the_table_and_it_holds_no_card(client, started):
    table, outside = client.get(started), Client().get(started)
    assert 'data-do="resign"' in table.text
    assert 'data-do="resign"' not in outside.text
    assert not any(game.public_id in outside.text for game in Game.objects.all())
    for page in (table, outside):
        assert (cards_in(page), SEED in page.text) == (set(), False)


def test_a_race_is_listed_for_its_racers_until_it_finishes(client, started, clock):
    assert started in client.get("/races/").text
    assert started not in Client().get("/races/").text
    clock.now += COUNTDOWN + timedelta(minutes=5)
    assert started not in client.get("/races/").text
    assert 'data-race="finished"' in client.get(started).text


def test_a_race_games_pages_speak_of_the_race(client, started, clock):
    clock.now += COUNTDOWN
    game = finish(Game.objects.get(public_id=client.get(f"/api/v1{started}").json()["game"]))
    table, result = client.get(f"/games/{game.public_id}"), client.get(f"/results/{game.public_id}")
    assert "<h1>Race, 5 min</h1>" in table.text
    assert "Practi" not in table.text
    assert "Wife race" in result.text
    assert started in result.text
    assert "Watch the replay" not in Client().get(f"/results/{game.public_id}").text
