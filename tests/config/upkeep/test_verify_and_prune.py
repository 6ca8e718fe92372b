import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection

from accounts.guests import IDLE, new_guest
from accounts.models import Player
from config.environment import SetupError
from config.upkeep import pruning, verification
from config.upkeep.snapshots import snapshot
from friends.leagues import actions as leagues
from games.actions.practice import start_practice
from games.engine import RULE_SETS, Record
from games.kinds import Kind
from games.models import Game, Move, Race, Racer
from tests.support.cases import SEED, WIN
from tests.support.fixtures import NOON
from tests.support.visitors import deal_today, store_moves

LONG_AGO = NOON - IDLE - dt.timedelta(days=1)
SOON = NOON + dt.timedelta(minutes=5)


def old_guest(**columns):
    pk = new_guest().pk
    Player.objects.filter(pk=pk).update(**{"joined_at": LONG_AGO} | columns)
    return Player.objects.get(pk=pk)


def game_of(player, moves=(), at=LONG_AGO):
    game = start_practice(player, Record.seeded(RULE_SETS["classic"], SEED))
    Game.objects.filter(pk=game.pk).update(started_at=at)
    store_moves(game.public_id, moves)
    return game


def racing(seen_at=LONG_AGO, **times):
    race = Race.objects.create(rules="classic", minutes=15, created_at=LONG_AGO, **times)
    return Racer.objects.create(race=race, player=old_guest(), seen_at=seen_at).player


def attempting(expires_at):
    game = game_of(old_guest())
    ranked = {"daily": deal_today(now=LONG_AGO), "kind": Kind.ATTEMPT, "expires_at": expires_at}
    Game.objects.filter(pk=game.pk).update(**ranked)
    return game.player


def test_pruning_takes_only_what_nobody_would_miss(db):
    idle = [old_guest(), game_of(old_guest()).player, attempting(LONG_AGO), racing()]
    kept = [
        old_guest(joined_at=NOON),
        old_guest(name="Ann"),
        old_guest(is_guest=False),
        old_guest(is_active=False),
        game_of(old_guest(), WIN[:1]).player,
        game_of(old_guest(), at=NOON).player,
        attempting(SOON),
        racing(seen_at=NOON),
        racing(starts_at=NOON, ends_at=SOON),
        leagues.create(old_guest(), "Barn").owner,
    ]
    for key, expire_date in (("expired", LONG_AGO), ("current", SOON)):
        Session.objects.create(session_key=key, expire_date=expire_date)
    assert pruning.due(NOON) == (len(idle), 1, 1)
    assert pruning.prune(NOON, limit=1) == (1, 1, 1)
    assert pruning.prune(NOON) == (3, 0, 0)
    assert set(Player.objects.all()) == set(kept)
    assert Race.objects.count() == 2
    assert Session.objects.get().pk == "current"


def test_a_snapshot_neither_sees_a_later_commit_nor_holds_it_up(transactional_db):
    def arrive():
        try:
            new_guest()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as elsewhere, snapshot():
        assert Player.objects.count() == 0
        elsewhere.submit(arrive).result()
        assert Player.objects.count() == 0
    assert Player.objects.count() == 1


def test_verify_names_each_faulty_game_and_fails(transactional_db, monkeypatch):
    monkeypatch.setattr(verification, "_BATCH", 3)
    player, expected = new_guest(), []

    def spoil(fault, moves=WIN, without=None, entry=None, **columns):
        game = game_of(player, moves)
        Game.objects.filter(pk=game.pk).update(**columns)
        game.log.filter(seq=without or 0).delete()
        if entry:
            Move.objects.create(game=game, seq=len(moves) + 1, move=entry[0], elapsed_ms=entry[1])
        expected.append(f"{game}: {fault}.")

    for moves in (WIN, [], [WIN[0], "undo", "resign"]):
        game_of(player, moves)
    call_command("verify", stdout=(output := StringIO()))
    assert output.getvalue() == "Games replayed: 3. Faulty: 0.\n"

    spoil(f"time_ms is stored as 1, but the log gives {len(WIN) * 1000}", time_ms=1)
    spoil("undos is stored as 2, but the log gives 0", undos=2)
    spoil("outcome is stored as 'won', but the log gives ''", without=len(WIN))
    spoil("outcome is stored as '', but the log gives 'resigned'", [], entry=("resign", 0))
    spoil("entry 2 is missing", without=2)
    spoil("entry 1 is illegal", [], entry=("undo", 0))
    spoil("its clock runs backwards at entry 2", WIN[:1], entry=(WIN[1], 0))
    spoil("its deal is not the 52 cards", cards="AS")
    spoil("its rule set 'other' is unknown", rules="other")
    spoil("its deal is not that of its daily or race", daily=deal_today("another", NOON))
    with pytest.raises(SetupError, match=r"Games replayed: 13\. Faulty: 10\."):
        call_command("verify", stdout=(output := StringIO()))
    assert output.getvalue().splitlines() == expected
