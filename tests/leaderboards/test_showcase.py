"""What Watch plays, for whom, and at what cost."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import new_guest
from accounts.models import Player
from core.lanes import Busy
from games import solving
from games.engine import State, deal_of
from games.models import Game, Race
from leaderboards import settling
from leaderboards.showcase import solver_wins, stories
from tests.frontend.test_page_source import cards_in
from tests.games.test_watching import hide, start_race
from tests.support import challenges
from tests.support.cases import SEED, WIN
from tests.support.results import add_sprint, add_win, day
from tests.support.visitors import Visitor, deal_today, store_moves

pytestmark = pytest.mark.usefixtures("known_deal")
SAMPLE = [("sample", "sample")]


def tune(visitor, key=""):
    return visitor.get("/live/shows", play=key).json()


def listed(visitor):
    return [(show["story"], show["key"]) for show in tune(visitor)["shows"]]


def add_leader(best_ms, **columns):
    """Returns the best of a new player's five sprints."""
    player = new_guest()
    best, *_ = [add_sprint(player, best_ms + slower, **columns) for slower in range(5)]
    return best


def ending_of(answer, rules, deal):
    moves = [entry["move"] for entry in answer["recording"]["moves"]]
    return State.start(rules, deal).play_all(moves).status


def test_the_solver_wins_a_daily_only_once_it_is_no_secret(daily, ann, clock):
    deal_today("tomorrow", clock.now + timedelta(days=1))
    assert cards_in(ann.get("/live")) == set()
    for moment in (clock.now, daily.closes_at):
        clock.now = moment
        for key in ("", "2027-01-06", "2027-01-07"):
            answer = tune(ann, key)
            assert answer["shows"] == [answer["playing"]] == [{"key": "sample", "story": "sample"}]
    assert ending_of(answer, daily.rule_set, deal_of("watch")) == "won"

    clock.now = daily.contested_until
    answer = tune(ann)
    assert answer["shows"] == [{"key": "2027-01-06", "story": "solver", "date": "2027-01-06"}]
    assert ending_of(answer, daily.rule_set, daily.deal) == "won"


def test_nobody_waits_for_a_busy_solver(db, clock, ann, monkeypatch):
    def refuse():
        raise Busy

    day(-2)
    solver_wins.recording.cache_clear()
    monkeypatch.setattr(solving.QUICK, "require_free", refuse)
    answer = tune(ann)
    assert (answer["shows"][0]["story"], answer["playing"]["story"]) == ("solver", "sample")
    assert answer["recording"]["moves"]


def test_a_dailys_fastest_win_is_only_for_those_who_know_the_deal(daily, ann, bob, clock):
    add_win(daily, 1_000, bar=Game.Bar.HELD)
    fastest = ann.win_daily()
    assert listed(ann) == [("fastest", fastest)]
    assert [entry["move"] for entry in tune(ann)["recording"]["moves"]] == WIN
    for moment in (clock.now, daily.closes_at):
        clock.now = moment
        assert fastest not in bob.get("/live/shows", play=fastest).text
        assert tune(bob, fastest)["playing"]["story"] == "sample"
    clock.now = daily.contested_until
    assert listed(bob) == [("fastest", fastest)]


def test_a_record_beats_the_winners_before_it_and_a_comeback_went_back(db, clock, ann):
    for offset, ms in enumerate((70_000, 65_000, 80_000, 60_000, 60_000), start=-5):
        add_win(day(offset), ms)
    add_win(day(-1), 90_000, undos=stories.COMEBACK_UNDOS)
    comeback = add_win(day(-1), 95_000, undos=9)
    add_win(day(-2), 90_000, undos=stories.COMEBACK_UNDOS - 1)
    shows = tune(ann)["shows"]
    assert [show["story"] for show in shows] == ["fastest", "comeback", "record"] + ["fastest"] * 3
    assert (shows[1]["key"], shows[1]["undos"]) == (comeback.public_id, 9)
    assert (shows[2]["date"], shows[2]["dailies"]) == ("2027-01-04", 4)


def test_the_ladders_leaders_show_their_best_won_sprints(db, ann, clock):
    third, first, second = (add_leader(ms) for ms in (90_000, 70_000, 80_000))
    add_leader(5_000, rules="open", outcome="resigned")
    settling.catch_up(clock.now)
    assert listed(ann) == [("sprint", first.public_id), ("sprint", second.public_id)]
    first.player.delete()
    assert listed(ann) == [("sprint", second.public_id), ("sprint", third.public_id)]


def test_an_attempt_is_live_only_while_it_moves(daily, ann, bob, clock):
    won, playing = ann.win_daily(), bob.start_daily()
    assert listed(ann) == [("live", playing), ("fastest", won)]
    assert (tune(ann)["recording"], listed(Visitor())) == (None, SAMPLE)
    clock.advance(seconds=31)
    assert tune(ann, playing)["playing"]["key"] == won
    store_moves(playing, WIN[:1], ms_per_move=31_000)
    assert tune(ann, playing)["playing"]["key"] == playing


def test_a_public_race_is_live_and_then_a_story_if_it_was_close(db, ann, bob, clock):
    race, outsider = start_race(ann, bob), Visitor()
    clock.now = Race.objects.get().starts_at
    assert listed(outsider) == SAMPLE
    clock.advance(seconds=16)
    first, second = (each.get(f"/api/v1/races/{race}").json()["game"] for each in (ann, bob))
    assert (listed(outsider), listed(bob)) == ([("live_race", first), *SAMPLE], SAMPLE)
    store_moves(first, WIN, 1000)
    assert listed(outsider) == [("live_race", second), *SAMPLE]
    store_moves(second, WIN, 1010)
    (show,) = tune(outsider)["shows"]
    assert (show["story"], show["key"], show["gap_ms"]) == ("close_race", first, 10 * len(WIN))

    Race.objects.update(has_closed_tables=True)
    assert listed(outsider) == SAMPLE
    Race.objects.update(has_closed_tables=False)
    hide(bob)
    assert listed(outsider) == SAMPLE
    Player.objects.update(is_watchable=True, is_active=False)
    assert listed(outsider) == SAMPLE


def test_watching_costs_no_result_and_spoils_no_challenge(db, ann, bob, clock):
    win = add_win(day(-2), 60_000).public_id
    practice = bob.start_practice(seed=SEED)
    assert (listed(ann), listed(bob)) == ([("fastest", win)], SAMPLE)
    assert tune(bob, win)["playing"]["story"] == "sample"
    assert not Game.objects.get(public_id=practice).saw_deal

    taker = Visitor()
    challenge, _ = challenges.send(ann)
    assert (listed(ann), listed(taker)) == ([("fastest", win)], SAMPLE)
    game = challenges.take(taker, challenge)
    assert tune(taker, win)["playing"]["story"] == "sample"
    store_moves(game, WIN)
    assert tune(taker, win)["playing"]["key"] == win
    assert not Game.objects.filter(saw_deal=True).exists()


def test_the_programme_costs_the_same_however_many_games_there_are(db, ann, clock):
    costs = []
    for days in (range(-4, -1), range(-12, -4)):
        for offset in days:
            add_win(day(offset), 60_000)
            add_leader(60_000)
        settling.catch_up(clock.now)
        with CaptureQueriesContext(connection) as queries:
            shows = listed(ann)
        costs.append(len(queries))
    assert costs[0] == costs[1]
    assert len(shows) == stories.DAYS + stories.LEADERS
