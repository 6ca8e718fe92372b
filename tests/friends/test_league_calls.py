"""What a member does from a league's page: the daily, sharing the standings, and a race."""

import re

import pytest
from django.utils import timezone

from accounts.models import Player
from friends.leagues import actions
from games.models import Race
from games.races import actions as races
from tests.accounts.members import submit
from tests.friends.test_leagues import join, start
from tests.support.results import add_win
from tests.support.visitors import Visitor


@pytest.fixture
def league(ann, bob, daily):
    league = start(ann).json()
    join(bob, league)
    for visitor, name in {ann: "Ann", bob: "Bob"}.items():
        Player.objects.filter(pk=visitor.player.pk).update(name=name)
    return f"/leagues/{league['id']}"


def main_buttons(page):
    found = re.findall(
        r'class="button[^"]* primary[^>]*>([^<]*)<',
        page.text.partition("<main")[2].partition("</main")[0],
    )
    return [text.strip() for text in found]


def test_a_member_is_led_to_the_daily_and_then_to_its_standings(ann, bob, league, daily):
    assert main_buttons(ann.get("/leagues/")) == ["Open"]
    page = ann.get(league)
    assert main_buttons(page) == ["Play the daily"]
    assert 'formaction="/daily/start"' in page.text
    today = ann.get("/").context
    assert (today["lead"], today["leads_gently"]) == ("daily", False)
    add_win(daily, 61_000, ann.player)
    assert "Ann</bdi> leads" in bob.get("/").text.partition('data-fresh="leagues"')[2]
    page = ann.get(league)
    assert main_buttons(page) == ["Share today\u2019s standings"]
    title, *lines = page.context["standings"].splitlines()
    assert (title.endswith("6 January"), lines) == (True, ["1. Ann 1:01", "Still to finish: Bob"])
    bob.start_daily()
    assert main_buttons(bob.get(league)) == ["Resume the daily"]


def test_members_are_called_to_one_race_until_it_starts(ann, bob, league):
    lobby = submit(ann, f"{league}/race").url
    assert submit(ann, f"{league}/race").url == lobby
    assert bob.get("/").context["calls"] == []
    ann.post(f"/api/v1{lobby}/join")
    race, outsider = Race.objects.get(), Visitor()
    start(outsider)
    assert outsider.post(f"/api/v1{league}/race").status_code == 404
    assert outsider.get("/").context["calls"] == []
    assert main_buttons(bob.get(league)) == ["Join the race"]
    assert [call.caller for call in bob.get("/").context["calls"]] == ["Ann"]
    assert bob.post(f"/api/v1{league}/race").json() == {"id": race.public_id}
    assert ann.post(f"/api/v1{lobby}/start").status_code == 200
    assert bob.get("/").context["calls"] == []
    assert submit(bob, f"{league}/race", race=race.public_id).url == lobby
    assert submit(bob, f"{league}/race").url != lobby


def test_a_deserted_lobby_calls_nobody(ann, bob, league, clock):
    lobby = submit(ann, f"{league}/race").url
    ann.post(f"/api/v1{lobby}/join")
    clock.advance(minutes=5)
    assert main_buttons(bob.get(league)) == ["Play the daily"]
    assert submit(bob, f"{league}/race").url != lobby


def test_two_members_who_press_at_once_get_one_race(ann, bob, league, monkeypatch):
    league_id = league.rpartition("/")[2]

    def overtaken(*args):
        monkeypatch.setattr(races, "create", create)
        actions.race(bob.player, league_id, timezone.now())
        return create(*args)

    create = races.create
    monkeypatch.setattr(races, "create", overtaken)
    race = actions.race(ann.player, league_id, timezone.now())
    assert (Race.objects.get(), race.racers.count()) == (race, 2)
