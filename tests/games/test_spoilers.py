"""Each route by which a contested deal could leak. Sockets are in live/, pages in frontend/."""

import pytest

from core.refusals import Refusal
from games.actions import practice
from games.models import Game
from tests.support.cases import SEED, WIN
from tests.support.visitors import Visitor, store_moves


def replay(visitor, game_id):
    return visitor.get(f"/api/v1/games/{game_id}/replay")


def record(visitor, game_id):
    return visitor.get(f"/api/v1/games/{game_id}/record")


def test_ones_own_running_attempt_has_no_replay_or_record(ann, daily):
    game_id = ann.start_daily()
    for response in (replay(ann, game_id), record(ann, game_id)):
        assert (response.status_code, response.json()["code"]) == (403, "spoiler")


def test_resigning_shows_ones_moves_and_only_the_cards_that_were_turned(ann, daily):
    game_id = store_moves(ann.start_daily(), [*WIN[:35], "restart", "resign"])
    shown = replay(ann, game_id).json()
    turned = {card for move in shown["moves"] for card in move["turned"]}
    hidden = set(Game.objects.get().record().trail()[0].position.hidden_cards())
    assert 0 < len(turned) < 9
    assert set(daily.deal) - set(shown["deal"]) == hidden - turned
    assert (len(shown["moves"]), shown["seed"]) == (37, None)
    assert record(ann, game_id).status_code == 403


def test_only_a_win_unlocks_other_peoples_games(ann, bob, daily):
    won = ann.win_daily()
    assert replay(Visitor(), won).status_code == 403
    attempt = bob.start_daily()
    assert replay(bob, won).status_code == 403
    store_moves(attempt, ["resign"])
    assert replay(bob, won).status_code == 403
    assert replay(ann, attempt).json()["deal"] == list(daily.deal)


def test_the_seed_stays_secret_even_from_a_winner(ann, daily):
    won = ann.win_daily()
    for response in (replay(ann, won), record(ann, won), ann.get("/api/v1/daily")):
        assert response.status_code == 200
        assert SEED not in response.text


def test_everything_opens_an_hour_after_midnight_and_no_sooner(ann, bob, daily, clock):
    won = ann.win_daily()
    clock.advance(hours=12, minutes=59, seconds=59)
    assert replay(bob, won).status_code == 403
    with pytest.raises(Refusal):
        practice.practise_daily(
            Game.objects.get(public_id=bob.start_daily()).player, daily, clock.now
        )
    clock.advance(seconds=1)
    assert replay(bob, won).json()["seed"] == SEED
    assert practice.practise_daily(bob.player, daily, clock.now).deal == daily.deal


def test_practice_on_the_deal_waits_for_the_end_of_the_attempt(ann, bob, daily, clock):
    attempt = Game.objects.get(public_id=ann.start_daily())
    bob.start_practice(seed="1")
    for player in (ann.player, bob.player):
        with pytest.raises(Refusal):
            practice.play_again(player, attempt, clock.now)


def test_practice_on_the_deal_falls_under_the_same_rule(ann, bob, daily, clock):
    theirs = bob.win_daily()
    store_moves(ann.start_daily(), ["resign"])
    first = practice.practise_daily(ann.player, daily, clock.now)
    assert replay(ann, first.public_id).status_code == 403
    store_moves(first.public_id, ["resign"])
    assert replay(ann, first.public_id).json()["deal"].count("??") == 9
    assert replay(Visitor(), first.public_id).status_code == 403
    store_moves(practice.practise_daily(ann.player, daily, clock.now).public_id, WIN)
    assert replay(ann, theirs).status_code == 200
    assert ann.get("/api/v1/leaderboards/daily/2027-01-06").json()["me"] is None


def test_a_pasted_deal_is_never_compared_with_the_contested_one(ann, bob, daily):
    theirs = bob.win_daily()
    guess = store_moves(ann.start_practice(deal=list(daily.deal)), WIN)
    assert replay(Visitor(), guess).json()["date"] is None
    assert replay(ann, theirs).status_code == 403
