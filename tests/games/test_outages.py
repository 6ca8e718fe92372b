"""Time in which no server was up costs nobody a sprint, a round or a streak."""

import pytest

from config.upkeep.verification import faults_of_sums
from games import outages, uptime
from games.actions import dailies
from games.live.hub import LIMITS, Hub
from games.live.runtime import singleton
from games.models import Game, Outage
from leaderboards import settling
from leaderboards.ladder.tables import forms_of
from leaderboards.profiles.streaks import WonDays, streaks
from tests.friends.events.test_events import make, play, stand, table
from tests.support.cases import SEED, WIN
from tests.support.challenges import send, take
from tests.support.results import add_win, day
from tests.support.sockets import call
from tests.support.visitors import Visitor, store_moves


@pytest.fixture(autouse=True)
def _server(db, clock, known_deal, monkeypatch):
    monkeypatch.setattr(uptime, "_last_beat", None)


@pytest.fixture
def go_down(clock):
    def go_down(**span):
        outages.beat()
        clock.advance(**span)
        outages.beat()

    return go_down


def test_only_a_long_gap_is_an_outage_and_it_is_recorded_once(go_down):
    go_down(seconds=9)
    go_down(seconds=70)
    outages.beat()
    assert [(each.ended_at - each.began_at).seconds for each in Outage.objects.all()] == [70]


def test_a_sprint_that_spans_an_outage_counts_neither_way(ann, bob, daily, clock, go_down):
    ann.win_daily(ms_per_move=2000)
    won, left = ann.start_sprint(), bob.start_sprint()
    go_down(seconds=70)
    store_moves(won, WIN)
    clock.advance(minutes=15)
    settling.catch_up(clock.now)
    assert forms_of(ann.player, clock.now) == forms_of(bob.player, clock.now) == {}
    assert not Game.objects.filter(is_proven=True).exists()
    assert "counts neither way" in ann.get(f"/api/v1/results/{won}").json()["note"]
    [listed] = bob.get(f"/api/v1/players/{bob.player.name}/games").json()["games"]
    assert (listed["id"], listed["void"]) == (left, "outage")
    assert list(faults_of_sums(clock.now)) == []


def test_a_win_that_is_stored_just_before_the_outage_is_recorded_is_void_too(ann, bob, clock):
    late, early = ann.start_sprint(), bob.start_sprint()
    outages.beat()
    store_moves(early, WIN, 10)
    clock.advance(seconds=70)
    store_moves(late, WIN, 1250)
    outages.beat()
    assert [Game.objects.get(public_id=each).void for each in (late, early)] == ["outage", ""]


def test_a_match_that_spans_an_outage_gives_no_point(ann, bob, go_down):
    game = take(bob, send(ann)[0])
    go_down(seconds=70)
    store_moves(game, WIN, 2000)
    [match] = ann.get("/api/v1/challenges").json()
    assert (match["counts"], match["score"]["won"], match["rival"]["outage"]) == (False, 0, True)


def test_a_daily_time_stands_and_its_result_names_the_outage(ann, bob, daily, clock, go_down):
    game = ann.start_daily()
    clock.advance(seconds=10)
    go_down(seconds=70)
    result = ann.get(f"/api/v1/results/{store_moves(game, WIN, 2000)}").json()
    assert (result["rank"], result["time_ms"], result["outage_ms"]) == (1, 2000 * len(WIN), 70_000)
    assert "down for 1:10" in result["note"]
    assert "down for 1:10" in bob.get(f"/results/{game}").text


def test_a_round_gets_the_lost_time_back(ann, bob, clock, go_down):
    event = make(ann, minutes=1, rounds=1)
    for visitor in (ann, bob):
        visitor.post(f"{event}/join")
    ann.post(f"{event}/start")
    clock.advance(seconds=15)
    outages.beat()
    clock.advance(seconds=70)
    # The database can be read but not written, so the outage is not recorded yet.
    assert stand(ann, event) == ("running", 1)
    assert bob.get(f"/api/v1/games/{ann.get(event).json()['game']}/replay").status_code == 403
    outages.beat()
    assert stand(ann, event) == ("running", 1)
    play(bob, event, WIN)
    for seconds, phase in ((9, "running"), (49, "finished")):
        clock.advance(seconds=seconds)
        uptime.note_beat(clock.now)
        assert stand(ann, event) == (phase, 1)
    assert table(ann, event)[0] == (1, bob.player.name, 2)


async def test_an_open_table_plays_on_past_its_old_limit(dial, ann, bob, clock):
    race = "/api/v1/races/" + (await call(ann.post, "/api/v1/races", {"minutes": 1})).json()["id"]
    await call(bob.post, f"{race}/join")
    await call(ann.post, f"{race}/start")
    clock.advance(seconds=5)
    line = await dial((await call(ann.get, race)).json()["game"], ann)
    await call(outages.beat)
    clock.advance(seconds=70)
    hub, returns = singleton(Hub), []
    await call(outages.beat, lambda: returns.append(True))
    hub.publish(LIMITS, 0)
    assert ((await line.move(1, WIN[0]))["type"], returns) == ("moved", [True])


@pytest.mark.parametrize("was_dealt_ahead", [False, True])
def test_a_day_on_which_the_server_was_off_costs_no_streak(clock, go_down, was_dealt_ahead):
    Visitor().start_practice(seed=SEED)
    player = Game.objects.get().player
    add_win(day(-1), 60_000, player), add_win(day(), 60_000, player)
    if was_dealt_ahead:
        day(1)
    go_down(days=2)
    today = dailies.today(clock.now)
    assert (
        streaks(player, clock.now).current,
        WonDays(player, today.date, clock.now).missed_day(),
    ) == (
        2,
        None,
    )
    add_win(today, 60_000, player)
    assert streaks(player, clock.now).current == 3
    # A day with a short outage could have been played.
    day(3)
    clock.advance(days=1)
    outages.Heartbeat.objects.update(at=clock.now)
    go_down(hours=1)
    clock.advance(days=1)
    assert streaks(player, clock.now).current == 0


@pytest.mark.database
def test_a_server_records_the_outage_before_it_answers(new_site):
    site = new_site()
    site.kill()
    site.python(
        "import datetime as dt; from django.db.models import F\n"
        "from games.models import Heartbeat\n"
        "assert Heartbeat.objects.update(at=F('at') - dt.timedelta(minutes=5))"
    )
    site.start()
    assert (
        site.python("from games.models import Outage; print(Outage.objects.exists())") == "True\n"
    )
