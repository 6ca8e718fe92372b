import json
import re

import pytest
from django.utils import timezone

from accounts import player_data
from accounts.locks import acting
from accounts.models import Player
from core import limits
from frontend.views.challenges import today_context
from games.challenges.faults import faults_of_matches
from games.challenges.models import Challenge, Match
from games.challenges.player_data import Matches
from games.engine import deal_of
from games.models import Game
from tests.accounts.members import submit
from tests.support.cases import SEED, WIN
from tests.support.challenges import send, take
from tests.support.puzzles import offer_puzzle
from tests.support.visitors import Visitor, store_moves

pytestmark = pytest.mark.usefixtures("db", "clock", "known_deal")

RESIGN = [WIN[0], "resign"]


def recent(visitor):
    return visitor.get("/api/v1/challenges").json()


def back(visitor, game):
    return visitor.post(f"/api/v1/games/{game}/challenge-back")


def code(answer):
    return answer.status_code, answer.json()["code"]


def merge(guest, member):
    with acting(member, guest):
        player_data.merge(guest, member)


@pytest.mark.parametrize(
    ("sent", "taken", "ms_per_move", "outcome"),
    [
        (WIN, WIN, 900, "won"),
        (WIN, WIN, 1100, "lost"),
        (WIN, WIN, 1000, "drawn"),
        (WIN, RESIGN, 1, "lost"),
        (RESIGN, WIN, 5000, "won"),
        (RESIGN, RESIGN, 1, "drawn"),
        (WIN, WIN[:3], 1, "lost"),
        (RESIGN, WIN[:3], 1, "drawn"),
    ],
)
def test_both_find_the_outcome(ann, bob, clock, sent, taken, ms_per_move, outcome):
    challenge, first = send(ann, sent)
    second = take(bob, challenge, taken, ms_per_move)
    clock.advance(minutes=61)
    opposite = {"won": "lost", "lost": "won"}.get(outcome, outcome)
    for visitor, own, other, result in (
        (bob, second, first, outcome),
        (ann, first, second, opposite),
    ):
        [match] = recent(visitor)
        assert (match["you"]["game"], match["rival"]["game"]) == (own, other)
        assert match["outcome"] == result
        assert match["score"] == {"won": 0, "lost": 0, "drawn": 0} | {result: 1}
        assert visitor.get(f"/games/{own}/replay/{other}").status_code == 200
    assert list(faults_of_matches()) == []


def test_a_game_has_one_link_and_each_friend_one_try(ann, bob):
    challenge, game = send(ann)
    assert ann.post(f"/api/v1/games/{game}/challenge").json()["id"] == challenge
    first = take(bob, challenge)
    assert take(bob, challenge, ["resign"]) == first == take(bob, challenge)
    cat = Visitor()
    assert take(cat, challenge, WIN, 900) != first
    path = f"/api/v1/challenges/{challenge}"
    seen = [len(each.get(path).json()["matches"]) for each in (ann, bob, cat, Visitor())]
    assert seen == [2, 1, 1, 0]
    assert code(ann.post(f"{path}/game")) == (409, "own_challenge")
    assert submit(ann, f"/challenges/{challenge}").url == f"/challenges/{challenge}"


def test_only_a_finished_game_of_ones_own_with_no_secret_is_a_challenge(daily, ann, bob, clock):
    def ask(visitor, game):
        return visitor.post(f"/api/v1/games/{game}/challenge")

    win = ann.win_daily()
    practice = store_moves(ann.post(f"/api/v1/games/{win}/ghost").json()["id"], WIN)
    assert code(ask(ann, win)) == code(ask(ann, practice)) == (403, "spoiler")
    assert "Challenge a friend" not in ann.get(f"/games/{win}").text
    assert code(ask(ann, ann.start_practice(seed=SEED))) == (409, "not_over")
    given = ann.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(WIN)}")
    puzzle = ann.post(f"/api/v1/puzzles/{offer_puzzle().public_id}").json()["id"]
    assert code(ask(ann, given)) == (409, "no_ghost")
    assert code(ask(ann, store_moves(puzzle, ["resign"]))) == (409, "no_ghost")
    clock.advance(hours=14)
    bob.start_practice(seed=SEED)
    for stranger in (bob, Visitor()):
        assert code(ask(stranger, win)) == (403, "not_yours")
        assert submit(stranger, f"/games/{win}/challenge").status_code == 403
    for page in (f"/games/{win}", f"/games/{win}/replay", f"/results/{win}"):
        assert "Challenge a friend" in ann.get(page).text
        assert "Challenge a friend" not in bob.get(page).text
    assert ask(ann, win).status_code == 200


def test_neither_the_link_nor_the_running_game_gives_the_deal_away(ann, bob):
    challenge, first = send(ann)
    pages = [f"/challenges/{challenge}", f"/api/v1/challenges/{challenge}"]
    texts = [bob.get(page).text for page in pages]
    game = take(bob, challenge, WIN[:1])
    texts += [
        bob.get(page).text for page in (*pages, f"/games/{game}", f"/api/v1/games/{game}/ghost")
    ]
    texts.append(json.dumps(dict(Matches().export(bob.player))))
    for text in texts:
        assert first not in text
        assert SEED not in text
        assert not [card for card in deal_of(SEED) if f'"{card}"' in text]
    ghost = bob.get(f"/api/v1/games/{game}/ghost").json()
    assert (ghost["moves"], ghost["pace"][-1]["progress"]) == ([], 52)
    for visitor in (bob, ann, Visitor()):
        for read in ("replay", "record", "odds", "odds?seq=0", "review"):
            assert visitor.client.get(f"/api/v1/games/{game}/{read}").status_code in (403, 409)
        for act in ("hint", "pause", "ghost", "challenge", "challenge-back"):
            assert visitor.post(f"/api/v1/games/{game}/{act}").status_code in (403, 409)
        assert submit(visitor, f"/games/{game}/again").status_code == 403
    store_moves(game, ["resign"])
    ghost = bob.get(f"/api/v1/games/{game}/ghost").json()
    assert (ghost["game"], len(ghost["moves"])) == (first, len(WIN))


def test_a_head_start_is_the_friends_too(ann, bob):
    game = ann.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(WIN[:5])}")
    store_moves(game, WIN[5:])
    challenge = ann.post(f"/api/v1/games/{game}/challenge").json()["id"]
    taken = take(bob, challenge, WIN[5:], 900)
    assert Game.objects.get(public_id=taken).head_start == 5
    assert recent(bob)[0]["outcome"] == "won"


@pytest.mark.parametrize("help_", ["had_hints", "knew_deal", "by_program"])
def test_a_win_with_help_scores_nothing_but_beating_it_does(ann, bob, help_):
    if help_ == "knew_deal":
        ann.start_practice(seed=SEED)
    game = Game.objects.get(public_id=ann.start_practice(seed=SEED))
    if help_ == "had_hints":
        ann.post(f"/api/v1/games/{game.public_id}/hint")
    store_moves(game.public_id, WIN)
    Game.objects.filter(pk=game.pk).update(by_program=help_ == "by_program")
    challenge = ann.post(f"/api/v1/games/{game.public_id}/challenge").json()
    assert challenge["sender"][help_.removeprefix("by_")]
    take(bob, challenge["id"], RESIGN)
    take(cat := Visitor(), challenge["id"], WIN, 900)
    [lost], [won] = recent(bob), recent(cat)
    assert (lost["outcome"], lost["counts"], lost["score"]["lost"]) == ("lost", False, 0)
    assert (won["counts"], won["score"]["won"]) == (True, 1)
    for page in ("", "/replay"):
        is_labelled = "Played by a program" in ann.get(f"/games/{game.public_id}{page}").text
        assert is_labelled == (help_ == "by_program")


def test_having_played_the_deal_is_told_but_confirms_no_guess_at_a_secret_one(daily, ann, bob):
    challenge, _ = send(ann)
    bob.start_daily()
    assert not bob.get(f"/api/v1/challenges/{challenge}").json()["knows_deal"]
    bob.start_practice(seed=SEED)
    assert "You have played this deal before" in bob.get(f"/challenges/{challenge}").text
    take(bob, challenge, WIN, 900)
    [match] = recent(bob)
    assert (match["outcome"], match["counts"], match["score"]["won"]) == ("won", False, 0)


def test_whoever_challenges_back_plays_first_and_the_other_needs_no_link(ann, bob):
    def turns():
        return [recent(each)[0]["rematch"]["turn"] for each in (ann, bob)]

    game = take(bob, send(ann)[0], RESIGN)
    for stranger in (Visitor(), cat := Visitor()):
        cat.start_practice(seed=SEED)
        assert code(back(stranger, game)) == (403, "not_yours")
        assert submit(stranger, f"/games/{game}/challenge-back").status_code == 403
    fresh = back(bob, game).json()
    assert back(bob, game).json() == fresh
    late = back(ann, game).json()
    assert (late["id"], late["game"], late["sender"]["game"]) == (fresh["id"], None, None)
    assert turns() == ["they_first", "you_first"]
    assert code(ann.post(f"/api/v1/challenges/{fresh['id']}/game")) == (409, "not_over")
    assert "Your challenge\u2019s clock is running." in bob.get("/").text
    store_moves(fresh["game"], WIN)
    assert turns() == ["you", "they"]
    assert f"/challenges/{fresh['id']}" in ann.get("/").text
    take(ann, fresh["id"], RESIGN)
    [match] = recent(ann)
    assert (match["challenge"], match["rematch"]) == (fresh["id"], None)
    assert match["score"] == {"won": 1, "lost": 1, "drawn": 0}


def test_today_asks_little_and_shows_only_what_is_recent(ann, clock, django_assert_num_queries):
    challenge, _ = send(ann)
    player = ann.player
    with django_assert_num_queries(0):
        today_context(None, timezone.now())
    with django_assert_num_queries(1):
        today_context(player, timezone.now())
    assert "data-challenges" not in ann.get("/").text
    for _ in range(4):
        friend = Visitor()
        back(friend, take(friend, challenge, RESIGN))
    with django_assert_num_queries(2):
        today_context(player, timezone.now())
    assert ann.get("/").text.count("You beat") == 4
    clock.advance(days=15)
    assert today_context(player, timezone.now())["matches"] == []


def test_the_link_has_a_preview_and_asks_a_newcomer_for_a_name(ann, bob):
    path = f"/challenges/{send(ann)[0]}"
    submit(ann, path, your_name="Ann")
    page = bob.get(path).text
    assert re.search('og:description" content="Ann won this deal in ', page)
    refused = submit(bob, path, your_name="Ann")
    assert (refused.status_code, Player.objects.count()) == (400, 1)
    assert 'id="your-name-error"' in refused.text
    game = submit(bob, path, your_name="Bob").url
    assert Game.objects.get(public_id=game.rpartition("/")[2], player__name="Bob").clock_waits
    assert game in bob.get(path).text
    assert bob.get("/challenges/nothing").status_code == 404


def test_a_merge_keeps_the_first_try_and_no_match_with_oneself(ann, bob):
    challenge, _ = send(ann)
    first = take(guest := Visitor(), challenge, RESIGN)
    take(bob, challenge, WIN, 900)
    assert Matches().losses(guest.player, bob.player)
    merge(guest.player, bob.player)
    assert [(match["game"], match["outcome"]) for match in recent(bob)] == [(first, "lost")]
    assert list(faults_of_matches()) == []
    merge(ann.player, bob.player)
    assert recent(bob) == []
    assert bob.get(f"/api/v1/challenges/{challenge}").json()["is_own"]
    assert bob.get(f"/games/{first}").status_code == 200


def test_a_ban_hides_a_challenge_and_a_deletion_removes_it(ann, bob):
    challenge, _ = send(ann)
    game, sender = take(bob, challenge, RESIGN), ann.player
    assert dict(Matches().export(sender))["challenges.json"]["sent"][0]["id"] == challenge
    Player.objects.filter(pk=sender.pk).update(is_active=False)
    assert recent(bob) == []
    assert bob.get(f"/challenges/{challenge}").status_code == back(bob, game).status_code == 404
    assert bob.post(f"/api/v1/challenges/{challenge}/game").status_code == 404
    player_data.delete(sender)
    assert not Challenge.objects.exists()
    assert bob.get(f"/games/{game}").status_code == 200


def test_a_guest_who_never_moved_is_kept_for_the_score(ann, bob, clock):
    take(bob, send(ann)[0])
    clock.advance(days=30)
    assert player_data.prune(timezone.now(), None) == 0
    player_data.delete(bob.player)
    assert (Challenge.objects.count(), Match.objects.count()) == (1, 0)


def test_a_match_on_another_deal_is_a_fault(ann, bob):
    game = take(bob, send(ann)[0])
    Game.objects.filter(public_id=game).update(cards=" ".join(deal_of("another")))
    [fault] = faults_of_matches()
    assert "its deal is not that of its challenge" in fault


def test_every_route_has_a_limit(ann, bob, settings, monkeypatch):
    challenge, first = send(ann)
    game = take(bob, challenge, RESIGN)
    settings.RATE_LIMITS = True
    for name in ("challenge", "challenge_read"):
        monkeypatch.setitem(limits.RATES, name, "0/hour")
    for prefix in ("", "/api/v1"):
        assert ann.post(f"{prefix}/games/{first}/challenge").status_code == 429
        assert ann.post(f"{prefix}/games/{game}/challenge-back").status_code == 429
        assert ann.get(f"{prefix}/challenges/{challenge}").status_code == 429
    assert ann.get("/api/v1/challenges").status_code == 429
    assert bob.post(f"/api/v1/challenges/{challenge}/game").status_code == 429
