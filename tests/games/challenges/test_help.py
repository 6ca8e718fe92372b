"""A challenge scores no win that had help which the server knows of."""

import pytest

from tests.games.offline.test_handing_in import hand_in  # noqa: F401
from tests.support.cases import SEED, WIN
from tests.support.challenges import send, take
from tests.support.visitors import store_moves


def match_after(ann, bob, game):
    challenge = ann.post(f"/api/v1/games/{game}/challenge").json()["id"]
    take(bob, challenge, WIN, 5000)
    [match] = ann.get("/api/v1/challenges").json()
    assert match["outcome"] == "won"
    return match


@pytest.mark.parametrize(
    ("requests", "label"),
    [
        (["GET odds"], "had_hints"),
        (["POST pause", "POST resume"], "paused"),
        (["GET replay"], "knew_deal"),
        (["GET record"], "knew_deal"),
    ],
)
def test_help_in_mid_game_wins_no_point(ann, bob, clock, requests, label):
    game = ann.start_practice(seed=SEED)
    for method, route in map(str.split, requests):
        assert getattr(ann, method.lower())(f"/api/v1/games/{game}/{route}").status_code == 200
        clock.advance(seconds=1)
    match = match_after(ann, bob, store_moves(game, WIN))
    assert (match["you"][label], match["counts"], match["score"]["won"]) == (True, False, 0)


def test_looking_back_at_a_finished_game_is_no_help(ann, bob):
    game = store_moves(ann.start_practice(seed=SEED), WIN)
    for route in ("odds?seq=50", "replay"):
        assert ann.client.get(f"/api/v1/games/{game}/{route}").status_code == 200
    ann.start_practice(seed=SEED)
    assert match_after(ann, bob, game)["score"]["won"] == 1


def test_the_mark_confirms_no_guess_at_a_secret_deal(ann, daily):
    attempt = ann.start_daily()
    ann.start_practice(seed=SEED)
    assert not ann.player.games.get(public_id=attempt).saw_deal


@pytest.mark.parametrize("way", ["a second game", "the sender's replay"])
def test_a_look_at_the_deal_elsewhere_is_help(ann, bob, way):
    challenge, sent = send(ann)
    game = take(bob, challenge)
    assert bob.get(f"/games/{game}").status_code == 200
    assert not bob.player.games.get().saw_deal
    if way == "a second game":
        bob.start_practice(seed=SEED)
    else:
        bob.get(f"/games/{sent}/replay")
    store_moves(game, WIN, 500)
    [match] = bob.get("/api/v1/challenges").json()
    assert (match["outcome"], match["you"]["knew_deal"], match["counts"]) == ("won", True, False)


def test_a_time_from_a_device_wins_no_point_and_is_no_best(ann, bob, hand_in):  # noqa: F811
    match = match_after(ann, bob, hand_in(ann, times=[0] * len(WIN)).json()["id"])
    assert (match["you"]["offline"], match["counts"]) == (True, False)
    set_back = ann.start_practice(seed=SEED)
    ann.player.games.filter(public_id=set_back).update(idle_ms=60_000)
    store_moves(set_back, WIN, 1)
    store_moves(ann.start_practice(seed=SEED), WIN)
    profile = bob.get(f"/api/v1/players/{ann.player.name}").json()
    [results] = profile["rule_sets"]
    assert (results["won"], results["best_ms"]) == (3, 1000 * len(WIN))
    assert 0 not in [win["time_ms"] for win in profile["progress"]]
