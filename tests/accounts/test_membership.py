import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.db import connection, transaction

from accounts import merging, signals
from accounts.models import Player
from config.settings import PASSWORD_HASHERS
from core.locks import lock_name
from games.engine import read_record
from games.models import Game
from leaderboards.standings import scoring
from tests.accounts.members import (
    OTHER_PASSWORD,
    PASSWORD,
    log_in,
    refusal,
    second_device,
    send,
    sign_up,
    twin_of,
    who,
)
from tests.support.cases import SEED, WIN
from tests.support.processes import PATIENCE
from tests.support.sockets import call
from tests.support.visitors import Visitor


def board(visitor, daily):
    entries = visitor.get(f"/api/v1/leaderboards/daily/{daily.date}").json()["entries"]
    return [(entry["name"], entry["game"]) for entry in entries]


def test_signing_up_keeps_everything_but_the_guests_cookie(ann, daily):
    won, guest, old = ann.win_daily(), ann.player, twin_of(ann)
    assert not send(ann, "watchable", watchable=False).json()["watchable"]
    account = sign_up(ann, email=" Ann@Example.org").get("/api/v1/account").json()
    assert (account["guest"], account["email"]) == (False, "ann@example.org")
    assert (ann.player, account["watchable"]) == (guest, False)
    assert board(ann, daily) == [("Ann", won)]
    assert who(old) is None


def test_the_product_hashes_with_argon2(ann, settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert sign_up(ann).player.password.startswith("argon2$argon2id$")


def test_a_doubled_sign_up_makes_one_member_and_leaves_them_logged_in(ann, bob):
    ann.start_practice(seed=SEED)
    twin = twin_of(ann)
    sign_up(ann)
    assert sign_up(twin).player == ann.player == Player.objects.get()
    assert refusal(send(bob, "signup", name="Ann", password=OTHER_PASSWORD))[1] == "name_taken"


@pytest.mark.parametrize("password", ["short", "password123", "8675309112", "Annabelle1"])
def test_a_weak_password_is_refused(ann, password):
    answer = send(ann, "signup", name="Annabelle", password=password)
    assert (*refusal(answer), who(ann)) == (422, "bad_password", None)


@pytest.mark.parametrize("field", ["name", "password", "email"])
def test_text_that_cannot_be_stored_is_refused(ann, field):
    body = {"name": "Ann", "password": PASSWORD}
    for text in ("\ud800 is half", "x" * 5000, "a\0b"):
        assert send(ann, "signup", **body | {field: text}).status_code == 422
        # A login has no email, and a NUL in it is only a wrong guess.
        is_guess = field == "email" or "\0" in text
        assert send(ann, "login", **body | {field: text}).status_code == (403 if is_guess else 422)


@pytest.mark.parametrize("guest_first", [True, False])
def test_logging_in_merges_and_the_first_attempt_ranks(ann, bob, daily, clock, guest_first):
    sign_up(ann)
    first, second = (bob, ann) if guest_first else (ann, bob)
    ranked = first.win_daily(ms_per_move=2000)
    clock.advance(minutes=5)
    second.win_daily()
    twin = twin_of(bob)
    assert log_in(bob, "ANN").status_code == log_in(twin).status_code == 200
    assert Player.objects.get().games.count() == 2
    assert board(bob, daily) == [("Ann", ranked)]


def test_merges_that_meet_move_the_games_once(transactional_db, ann, bob, daily):
    member, won = sign_up(ann).player, bob.win_daily()
    guests, together = [bob.player for _ in range(3)], threading.Barrier(3)

    def merge(guest):
        together.wait()
        try:
            merging.merge(guest, member)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(merge, guests))
    assert (Player.objects.get(), board(ann, daily)) == (member, [("Ann", won)])


@pytest.mark.parametrize("route", ["login", "delete"])
def test_a_player_who_goes_while_their_win_is_scored_meets_no_deadlock(
    transactional_db, ann, bob, daily, monkeypatch, route
):
    sign_up(ann)
    won, is_waiting = bob.win_daily(), threading.Event()

    def go():
        try:
            return send(bob, route, name="Ann", password=PASSWORD).status_code
        finally:
            connection.close()

    def noting_the_wait(name):
        is_waiting.set()
        return lock_name(name)

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        scoring.catch_up()
        monkeypatch.setattr(scoring, "lock_name", noting_the_wait)
        gone = pool.submit(go)
        # SQLite lets no second transaction begin, so there it can't come as far.
        assert connection.vendor == "sqlite" or is_waiting.wait(PATIENCE)
    assert gone.result() == 200
    assert board(ann, daily) == ([("Ann", won)] if route == "login" else [])


async def test_a_guests_game_in_play_goes_on_after_logging_in(dial, ann, bob, daily):
    await call(sign_up, ann)
    game_id = await call(bob.start_daily)
    as_guest = await dial(game_id, bob)
    await as_guest.play(WIN[:2])
    await call(log_in, bob)
    as_member = await dial(game_id, ann)
    assert (as_member.first["role"], await as_guest.close_code()) == ("player", 4401)


def test_a_merge_that_fails_changes_nothing(ann, bob, daily):
    def fail(**_):
        raise RuntimeError("midway")

    sign_up(ann)
    bob.win_daily()
    signals.changed.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            log_in(bob)
    finally:
        signals.changed.disconnect(fail)
    assert bob.player.is_guest
    assert Game.objects.get().player == bob.player


def test_a_member_is_never_merged(ann, bob):
    bob.start_practice(seed=SEED)
    seen_as_guest = bob.player
    sign_up(bob, "Bob")
    merging.merge(seen_as_guest, sign_up(ann).player)
    assert log_in(bob).json()["name"] == "Ann"
    assert Game.objects.get().player.name == "Bob"


def test_only_the_password_tells_a_ban_from_an_unknown_name(ann, bob):
    sign_up(ann)
    send(bob, "name", name="Bob")
    Player.objects.filter(name="Ann").update(is_active=False)
    wrong = {log_in(bob, name, OTHER_PASSWORD).text for name in ("Ann", "Bob", "Nobody")}
    assert [json.loads(text)["code"] for text in wrong] == ["wrong_login"]
    assert refusal(log_in(bob)) == (403, "banned")
    assert (who(ann), who(bob)) == (None, "Bob")


def test_a_new_password_ends_the_other_logins(ann):
    sign_up(ann)
    phone = second_device()
    assert send(ann, "password", password=PASSWORD, new_password=OTHER_PASSWORD).status_code == 200
    assert (who(ann), who(phone)) == ("Ann", None)
    assert log_in(phone).status_code == 403
    assert log_in(phone, password=OTHER_PASSWORD).status_code == 200


async def test_logging_out_closes_that_logins_sockets(dial, ann):
    game_id = await call(lambda: sign_up(ann).start_practice(seed=SEED))
    phone = await call(second_device)
    ended, kept = await dial(game_id, ann), await dial(game_id, phone)
    await call(send, ann, "logout")
    assert await ended.close_code() == 4401
    assert await kept.is_quiet()


def test_an_export_holds_ones_own_games_as_records_and_no_password(ann, bob, daily, clock):
    won, others = ann.win_daily(), bob.win_daily()
    clock.now = daily.contested_until
    archive = ZipFile(io.BytesIO(sign_up(ann).get("/api/v1/account/export").getvalue()))
    files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert list(read_record(files[f"games/{won}.txt"]).moves) == list(WIN)
    assert json.loads(files["account.json"])["name"] == "Ann"
    assert others not in str(files)
    assert ann.player.password not in str(files)


def test_deleting_takes_the_games_and_frees_the_name(ann, bob, daily):
    ann.win_daily()
    kept = bob.win_daily(ms_per_move=2000)
    sign_up(ann)
    assert send(ann, "delete", password=PASSWORD).json() == {"player": None}
    send(bob, "name", name="Ann")
    assert (who(ann), board(bob, daily)) == (None, [("Ann", kept)])
    assert send(bob, "delete").status_code == 200
    assert Player.objects.count() == Game.objects.count() == 0


def test_who_may_not_use_each_route(ann, bob):
    stranger, member = Visitor(), sign_up(ann)
    bob.start_practice(seed=SEED)
    body = {
        "name": "Cat",
        "password": "not the one",
        "new_password": OTHER_PASSWORD,
        "email": "cat@example.org",
        "watchable": False,
    }
    for visitor, routes, expected in [
        (stranger, "watchable password email delete", (401, "logged_out")),
        (bob, "password email logout", (403, "members_only")),
        (member, "password email delete", (403, "wrong_password")),
        (member, "signup", (409, "signed_up")),
    ]:
        for route in routes.split():
            assert refusal(send(visitor, route, **body)) == expected, route
    for path in ("account", "account/export"):
        assert refusal(stranger.get(f"/api/v1/{path}")) == (401, "logged_out")
    for route in ("name", "signup", "login", "logout", "delete", "reset", "reset/finish"):
        forged = member.client.post(f"/api/v1/account/{route}", body, "application/json")
        assert refusal(forged) == (403, "csrf"), route
