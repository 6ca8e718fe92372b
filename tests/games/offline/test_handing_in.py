"""Games that were played offline reach the history once, checked, and unranked."""

from datetime import timedelta
from functools import cache

import pytest
from django.test import Client

from accounts.models import Player
from config.upkeep.verification import verdicts
from games.engine import RULE_SETS, Position, deal_of
from games.models import Game
from games.offline import deals
from games.solver.verdicts import QUICK, solve
from leaderboards.profiles.streaks import streaks
from tests.accounts.members import log_in, refusal, send, sign_up
from tests.support.cases import SEED, WIN
from tests.support.visitors import Visitor, store_moves

KEY = "0123456789abcdef" * 2


@pytest.fixture
def hand_in(clock, db):
    began = clock.now - timedelta(hours=3)

    def post(visitor, moves=WIN, times=None, **changes):
        times = range(1000, 1000 * len(moves) + 1, 1000) if times is None else times
        body = {"key": KEY, "rules": "classic", "seed": SEED, "started_at": began.isoformat()}
        body |= {"moves": " ".join(moves), "elapsed_ms": " ".join(map(str, times))}
        return visitor.post("/api/v1/offline/games", body | changes)

    return post


@pytest.mark.django_db(transaction=True)
def test_a_win_is_stored_once_with_its_timing(ann, hand_in, clock):
    first, again = hand_in(ann), hand_in(ann)
    game = Game.objects.get()
    assert first.json() == again.json() == {"id": game.public_id}
    assert (game.outcome, game.time_ms, game.kind) == ("won", 1000 * len(WIN), "practice")
    assert game.started_at == clock.now - timedelta(hours=3)
    assert game.entries() == [(move, 1000 * seq) for seq, move in enumerate(WIN, start=1)]
    assert [fault for _, fault in verdicts()] == [None]


def test_a_win_of_the_dailys_cards_counts_for_no_day(ann, daily, hand_in, clock):
    hand_in(ann)
    assert Game.objects.get().deal == daily.deal
    assert not daily.wins().exists()
    assert streaks(ann.player, clock.now).best == 0


def test_an_unfinished_game_is_paused_and_goes_on_from_its_time(ann, hand_in, clock):
    game = hand_in(ann, WIN[:5]).json()["id"]
    clock.advance(minutes=3)
    assert ann.post(f"/api/v1/games/{game}/resume").json()["elapsed_ms"] == 5000
    clock.advance(seconds=2)
    assert ann.post(f"/api/v1/games/{game}/pause").json()["elapsed_ms"] == 7000


@pytest.mark.django_db(transaction=True)
def test_a_game_played_on_after_a_lost_answer_gains_only_its_new_entries(ann, hand_in):
    game = hand_in(ann, WIN[:5]).json()["id"]
    store_moves(game, WIN[5:7], ms_per_move=9000)
    assert hand_in(ann).json() == hand_in(ann, WIN[:5]).json() == {"id": game}
    assert Game.objects.get().record().moves == tuple(WIN)
    assert [fault for _, fault in verdicts()] == [None]


def test_a_key_never_rewrites_its_game(ann, hand_in):
    hand_in(ann, WIN[:2])
    for answer in hand_in(ann, [WIN[0], "undo"]), hand_in(ann, ["resign"], seed="other"):
        assert refusal(answer) == (409, "out_of_step")
    assert Game.objects.get().record().moves == tuple(WIN[:2])


def test_a_game_is_still_known_after_its_guest_is_merged(ann, bob, hand_in):
    sign_up(ann)
    game = hand_in(bob).json()
    log_in(bob)
    assert hand_in(bob).json() == game
    assert Game.objects.get().player.name == "Ann"


def test_a_stranger_whose_first_answer_was_lost_still_gets_the_game(hand_in):
    game, retrying = hand_in(Visitor()).json(), Visitor()
    assert hand_in(retrying).json() == game
    assert Game.objects.get().player == retrying.player


def test_a_members_game_stays_theirs(ann, bob, hand_in):
    sign_up(ann)
    hand_in(ann)
    assert refusal(hand_in(bob)) == (409, "not_yours")


def test_a_game_is_not_filed_under_a_later_login(ann, bob, hand_in):
    sign_up(ann), sign_up(bob, "Bob")
    bob.client.defaults["HTTP_MADE_FOR"] = str(ann.player.public_id)
    assert refusal(hand_in(bob)) == (401, "login_changed")
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"moves": WIN[1:]}, "bad_game"),
        ({"moves": [*WIN, "undo"]}, "bad_game"),
        ({"moves": ["nonsense"]}, "bad_game"),
        ({"moves": ["restart"] * 2001}, "bad_game"),
        ({"moves": WIN[:2], "times": [5, 4]}, "bad_game"),
        ({"moves": WIN[:2], "times": [5]}, "bad_game"),
        ({"moves": [], "times": [5]}, "bad_game"),
        ({"moves": WIN[:1], "times": [-5]}, "bad_request"),
        ({"moves": ["restart"] * 3000}, "bad_request"),
        ({"rules": "spider"}, "bad_game"),
        ({"seed": "\0"}, "bad_game"),
        ({"key": "short"}, "bad_request"),
        ({"started_at": "2027-01-06T09:00:00"}, "bad_request"),
    ],
)
def test_a_bad_game_is_refused_and_makes_no_guest(ann, hand_in, changes, code):
    assert refusal(hand_in(ann, **changes)) == (422, code)
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("started_at", "ago"),
    [
        ("0001-01-01T00:00:00+23:00", timedelta(days=365)),
        ("9999-12-31T23:59:59-23:00", timedelta(minutes=5, seconds=1)),
    ],
)
def test_impossible_times_are_brought_within_reason(ann, hand_in, clock, started_at, ago):
    hand_in(ann, [WIN[0], "resign"], [1000, 9_999_999_999], started_at=started_at)
    game = Game.objects.get()
    assert (game.time_ms, clock.now - game.started_at) == (301_000, ago)


def test_stored_deals_are_winnable_the_same_for_all_and_make_no_guest(db, monkeypatch):
    monkeypatch.setattr(deals, "DEALS_A_DAY", 3)
    monkeypatch.setattr(deals, "_seeds_of", cache(deals._seeds_of.__wrapped__))
    answer = Client().get("/api/v1/offline/deals")
    assert Client().get("/api/v1/offline/deals").json() == answer.json()
    assert not answer.cookies
    assert not Player.objects.exists()
    for rules in RULE_SETS.values():
        dealt = [Position.dealt(rules, deal_of(s)) for s in answer.json()["seeds"][rules.name]]
        assert [solve(rules, each, QUICK).verdict for each in dealt] == ["winnable"] * 3


def test_a_cookie_tells_scripts_who_is_logged_in_until_the_login_ends_elsewhere(ann, db):
    sign_up(ann)
    assert ann.client.cookies["player"].value == f"member-{ann.player.public_id}"
    other = Visitor()
    log_in(other)
    Player.objects.update(is_active=False)
    other.get("/api/v1/me")
    assert other.client.cookies["player"].value == ""
    Player.objects.update(is_active=True)
    send(ann, "logout")
    assert ann.client.cookies["player"].value == ""
