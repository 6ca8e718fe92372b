"""Every app takes part in a player's leaving, and nothing that runs beside it breaks."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from django.db import connection

from accounts import player_data
from accounts.models import Player, RemovedName
from config.upkeep import pruning
from friends.models import League
from games import player_data as of_games
from games.actions.entries import Append, Result
from games.live import writer
from games.models import Game, Racer
from leaderboards.standings import scoring
from tests.accounts.members import PASSWORD, log_in, refusal, second_device, sign_up, twin_of, who
from tests.support.cases import SEED, WIN
from tests.support.results import add_win, day
from tests.support.visitors import Visitor, store_moves


def test_each_model_that_points_at_a_player_has_one_keeper():
    relations = Player._meta.get_fields(include_hidden=True)
    pointing = {each.related_model for each in relations if each.is_relation}
    # The admin's own log stays empty, since its pages edit no row.
    pointing = {model for model in pointing if model._meta.app_label != "admin"}
    kept = [RemovedName, *(model for kind in player_data.KINDS for model in kind.models)]
    assert sorted(kept, key=str) == sorted(pointing, key=str)


def test_the_apps_take_their_locks_in_the_documented_order():
    order = [type(kind).__name__ for kind in player_data.KINDS]
    in_turn = ["Points", "Leagues", "Events", "Places", "Games"]
    assert [name for name in order if name in in_turn] == in_turn


def test_a_deletion_that_is_cut_short_has_shut_the_door_and_is_finished_later(
    ann, clock, monkeypatch
):
    monkeypatch.setattr(of_games, "DELETED_AT_ONCE", 1)
    phone, passes, delete = second_device(who(sign_up(ann))), count(), of_games.Games.delete
    for offset in range(-3, 0):
        add_win(day(offset), 1000, ann.player)
    scoring.catch_up()
    with monkeypatch.context() as patch:
        patch.setattr(
            of_games.Games, "delete", lambda *args: 1 / (next(passes) < 1) and delete(*args)
        )
        with pytest.raises(ZeroDivisionError):
            ann.post("/api/v1/account/delete", {"password": PASSWORD})
    assert Game.objects.count() == 2
    assert (who(phone), refusal(log_in(Visitor()))) == (None, (403, "wrong_login"))
    assert "banned" not in phone.get("/account/").text
    assert phone.get("/api/v1/leaderboards/standings/all").json()["entries"][0]["wins"] == 2
    pruning.prune(clock.now)
    assert (Player.objects.count(), Game.objects.count()) == (0, 0)


def a_move(own, other):
    games = [Game.objects.get(public_id=own.start_practice(seed=SEED)).pk for _ in range(2)]
    end = Append(games[1], 1, "resign", 5, Result("resigned", 5, 0, 0))

    def commit():
        fates = writer._commit([end, Append(games[0], 1, WIN[0], 5)], retry=False)
        return SimpleNamespace(status_code=500 if writer.Fate.FAILED in fates else 200)

    return commit


def a_daily_start(own, other):
    return lambda: own.post("/api/v1/daily/game")


def a_race_start(own, other):
    race = other.post("/api/v1/races").json()["id"]
    own.post(f"/api/v1/races/{race}/join")
    return lambda: other.post(f"/api/v1/races/{race}/start")


def being_paired(own, other):
    Racer.objects.all().delete()
    own.post("/api/v1/pairing")
    return lambda: other.post("/api/v1/pairing")


def pairing(own, other):
    return being_paired(other, own)


def inheriting_a_league(own, other):
    league = other.post("/api/v1/leagues", {"name": "Barn"}).json()
    own.post(f"/api/v1/invitations/{league['invitation']}")
    return lambda: other.post(f"/api/v1/leagues/{league['id']}/leave")


def joining_a_league(own, other):
    code = other.post("/api/v1/leagues", {"name": "Barn"}).json()["invitation"]
    return lambda: own.post(f"/api/v1/invitations/{code}")


def being_reported(own, other):
    name = who(own)
    return lambda: other.post("/api/v1/reports", {"player": name})


def being_banned(own, other):
    Player.objects.filter(pk=other.player.pk).update(is_staff=True)
    ban = {"action": "ban", "player": who(own)}
    add_win(day(), 1000, own.player)
    return lambda: other.post("/api/v1/moderation/decisions", ban)


def being_raced_as_a_ghost(own, other):
    game = store_moves(own.start_practice(seed=SEED), ["resign"])
    return lambda: other.post(f"/api/v1/games/{game}/ghost")


def interleaved(first, second, step):
    """Runs `second` while `first` stands before one of its statements. False if it has too few."""
    statements, stands, go_on = count(), threading.Event(), threading.Event()

    def pause(execute, *args):
        if next(statements) == step:
            stands.set()
            assert go_on.wait(30)
        return execute(*args)

    def run(action, wrapper):
        try:
            with closing(connection), connection.execute_wrapper(wrapper):
                return action().status_code
        finally:
            stands.set()

    with ThreadPoolExecutor(2) as threads:
        one = threads.submit(run, first, pause)
        assert stands.wait(30)
        other = threads.submit(run, second, lambda execute, *args: execute(*args))
        # It may be waiting for a lock. Any order that results must work.
        wait([other], timeout=0.08)
        go_on.set()
        assert max(one.result(), other.result()) < 500
    return next(statements) > step


@pytest.mark.parametrize("how", ["deleted", "merged"])
@pytest.mark.parametrize(
    "beside",
    [
        a_move,
        a_daily_start,
        a_race_start,
        pairing,
        being_paired,
        inheriting_a_league,
        joining_a_league,
        being_reported,
        being_banned,
        being_raced_as_a_ghost,
    ],
)
def test_leaving_breaks_nothing_that_runs_beside_it(transactional_db, daily, settings, beside, how):
    settings.RATE_LIMITS = False
    other = Visitor()
    other.start_practice(seed=SEED)
    for leaves_first, steps in ((False, count(1, 2)), (True, count(4, 9))):
        for step in steps:
            own, name = Visitor(), f"Member {leaves_first} {step}"
            own.start_practice(seed=SEED)
            League.objects.all().delete()
            action, leaver = beside(own, other), twin_of(own)
            if how == "merged":
                sign_up(Visitor(), name)

            def leave(leaver=leaver, name=name):
                is_merged = how == "merged"
                return (
                    log_in(leaver, name) if is_merged else leaver.post("/api/v1/account/delete", {})
                )

            if not interleaved(*((leave, action) if leaves_first else (action, leave)), step):
                break
