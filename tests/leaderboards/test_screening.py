"""Proven times, and the wins that are held for want of a proof or as copies."""

import datetime as dt
from functools import cache
from itertools import combinations

import pytest

from accounts import player_data
from config.upkeep.verification import faults_of_sums
from games import uptime
from games.engine import RULE_SETS, IllegalMove, State, deal_of
from games.models import Game
from games.solver import likeness
from leaderboards import settling
from leaderboards.models import Trace
from leaderboards.screening import copies
from tests.accounts.members import log_in, sign_up
from tests.moderation.test_moderation import QUEUE, decide, member, submit
from tests.support.cases import SEED, WIN, own_win
from tests.support.results import add_sprint, add_win
from tests.support.visitors import Visitor, store_moves

CLASSIC, DEAL, DAY = RULE_SETS["classic"], deal_of(SEED), dt.timedelta(days=1)
SLOW = 4000
solvers_lines = cache(likeness.solvers_lines)


@pytest.fixture(autouse=True)
def holding(settings, monkeypatch):
    settings.MIN_MS_PER_MOVE = 250
    monkeypatch.setattr(copies.solving, "ask", lambda _, *args, **__: solvers_lines(*args))


def board(visitor, daily, **query):
    return visitor.get(f"/api/v1/leaderboards/daily/{daily.date}", **query).json()


def win(visitor, line, ms_per_move=SLOW):
    return store_moves(visitor.start_daily(), line, ms_per_move)


def hold_of(game, clock):
    settling.catch_up(clock.now)
    stored = Game.objects.get(public_id=game)
    return stored.hold if stored.bar else None


def reordered(line):
    """Swaps every pair of neighbours that can be, and adds a second thought."""
    line, start = list(line), State.start(CLASSIC, DEAL)
    for at in range(0, len(line) - 1, 2):
        before, pair = start.play_all(line[:at]), line[at : at + 2]
        try:
            if before.play_all(pair[::-1]).position == before.play_all(pair).position:
                line[at : at + 2] = pair[::-1]
        except IllegalMove:
            pass
    return [line[0], "undo", *line]


@pytest.mark.parametrize(
    ("sprint", "is_proven"),
    [
        ({"time_ms": 150_001}, True),
        ({"time_ms": 150_002}, False),
        ({"ago": 30 * DAY}, True),
        ({"ago": 30 * DAY + dt.timedelta(seconds=1)}, False),
        ({"ago": -7 * DAY}, True),
        ({"ago": -7 * DAY - dt.timedelta(seconds=1)}, False),
        ({"rules": "open"}, False),
        ({"outcome": "resigned"}, False),
        ({"bar": "held"}, False),
    ],
    ids=str,
)
def test_a_sprint_proves_a_time(daily, ann, clock, sprint, is_proven):
    player = add_win(daily, 100_001, started_at=clock.now).player
    add_sprint(player, **{"time_ms": 1000} | sprint)
    assert [entry["proven"] for entry in board(ann, daily)["entries"]] == [is_proven]
    assert board(ann, daily, proven=1)["total"] == is_proven
    assert list(faults_of_sums(clock.now)) == []


def test_an_ordinary_win_ranks_at_once_and_is_asked_for_proof_only_atop_a_busy_board(
    daily, ann, bob
):
    game = win(ann, own_win(1))
    seen = board(ann, daily)
    assert (seen["me"]["rank"], seen["me"]["proven"], seen["held"]) == (1, False, False)
    assert seen["proving_ms"] == len(own_win(1)) * SLOW * 3 // 2
    assert seen["note"] == ""
    for _ in range(19):
        add_win(daily, 10**6)
    assert board(ann, daily)["note"].startswith("To prove this time, win a sprint of Classic in")
    assert bob.get(f"/api/v1/results/{game}").json()["note"] == ""


def test_a_sprint_says_what_it_did_for_a_held_daily_time(daily, ann):
    def highlights(sprint):
        return ann.get(f"/api/v1/results/{sprint.public_id}").json()["highlights"]

    add_win(daily, 1000)
    game = win(ann, own_win(1), 1000)
    assert ann.get(f"/api/v1/results/{game}").json()["held"]
    wrong_rules = add_sprint(ann.player, time_ms=20_000, rules="open")
    assert highlights(wrong_rules)[0].startswith("Your daily time still needs a sprint of Classic")
    proof = add_sprint(ann.player, time_ms=30_000)
    assert highlights(proof)[0] == "Your daily time now counts: 2nd of 2."
    later = add_sprint(ann.player, time_ms=30_000, ago=-DAY)
    assert "daily time" not in " ".join(highlights(later))


def test_a_fast_win_waits_for_a_sprint_which_releases_it(daily, ann, clock):
    mod, game = member("Warden", is_staff=True), win(ann, own_win(1), 1000)
    result = ann.get(f"/api/v1/results/{game}").json()
    assert (result["held"], result["rank"], board(ann, daily)["total"]) == (True, None, 0)
    assert [each["hold"] for each in mod.get(QUEUE).json()["wins"]] == ["unproven"]
    add_sprint(ann.player, result["proving_ms"] + 1)
    assert board(ann, daily)["held"]
    proof = add_sprint(ann.player, result["proving_ms"])
    assert (board(ann, daily)["me"]["proven"], mod.get(QUEUE).json()["wins"]) == (True, [])
    assert ann.get("/api/v1/leaderboards/standings/all").json()["me"]["points"] == 100
    decide(mod, "unrank", game=proof.public_id)
    assert board(ann, daily)["me"]["proven"] is False


def test_an_earlier_sprint_a_merge_or_a_moderator_also_releases_it(daily, ann, bob, clock):
    sign_up(ann)
    add_sprint(ann.player, 60_000)
    games = [win(each, own_win(at), 1000) for at, each in enumerate([bob, Visitor()])]
    assert [hold_of(game, clock) for game in games] == ["unproven", "unproven"]
    log_in(bob)
    decide(member("Warden", is_staff=True), "approve", game=games[1])
    proven = Visitor()
    proven.win_sprint(1000)
    games.append(win(proven, own_win(2), 1000))
    assert [hold_of(game, clock) for game in games] == [None, None, None]


def test_a_copy_is_held_in_any_order_and_a_moderator_sees_both(daily, ann, bob, clock):
    original = win(ann, own_win(1))
    clock.advance(minutes=10)
    assert reordered(own_win(1))[2:] != list(own_win(1))
    copy = win(bob, reordered(own_win(1)))
    assert (hold_of(original, clock), hold_of(copy, clock)) == (None, "copy")
    add_sprint(bob.player, 1000)
    assert "very like another" in board(bob, daily)["note"]
    mod, case = member("Warden", is_staff=True), f"/admin/case/?game={copy}"
    assert "The earlier line" not in mod.client.get(case).text
    assert submit(mod, case, action="watch").url == f"/games/{copy}/replay/{original}"
    assert "The earlier line" in mod.client.get(case).text
    decide(mod, "approve", game=copy)
    assert board(bob, daily)["total"] == 2


@pytest.mark.parametrize("trick", ["stops short", "restarts", "deletes", "types the deal"])
def test_a_scout_can_t_hide_the_first_game(daily, ann, bob, clock, trick):
    line = own_win(1)
    first = ann.start_practice(deal=DEAL) if trick == "types the deal" else ann.start_daily()
    store_moves(first, [*line[:-1], *(["restart", "resign"] if trick == "restarts" else [])])
    if trick == "deletes":
        player_data.delete(ann.player)
    clock.advance(minutes=10)
    assert hold_of(win(bob, line), clock) == "copy"


def test_two_swapped_cards_hide_a_copy_only_in_another_order():
    placed = likeness.placings(CLASSIC, DEAL, WIN)
    one, other = next(pair for pair in combinations(placed, 2) if pair[0][0] == pair[1][0])
    swapped = placed | {one: placed[other], other: placed[one]}
    assert likeness.is_copy(swapped, placed)
    assert likeness.is_copy(dict(reversed(placed.items())), placed)
    assert not likeness.is_copy(dict(reversed(swapped.items())), placed)


def test_each_of_the_solvers_lines_is_held(daily, clock):
    for line in solvers_lines(CLASSIC, DEAL):
        game = Game.objects.get(public_id=win(Visitor(), line))
        assert hold_of(game.public_id, clock) == "copy"
        assert game.resemblance.is_solvers


def test_independent_wins_pass_also_behind_a_backlog(daily, clock, monkeypatch):
    monkeypatch.setattr(copies, "TRACED_AT_ONCE", 2)
    games = [win(Visitor(), own_win(number)) for number in range(7)]
    assert {hold_of(game, clock) for game in games} == {None}


def test_following_a_live_attempt_does_not_frame_its_player(daily, ann, bob, clock):
    game = ann.start_daily()
    clock.advance(seconds=1)
    store_moves(bob.start_practice(deal=DEAL), own_win(1), 10)
    assert hold_of(store_moves(game, own_win(1), SLOW), clock) is None


def test_a_line_played_after_a_pause_is_not_the_older_for_it(daily, ann, bob, clock):
    practice = store_moves(bob.start_practice(deal=DEAL), own_win(1), 10)
    Game.objects.filter(public_id=practice).update(idle_ms=3_600_000)
    clock.advance(seconds=1)
    assert hold_of(win(ann, own_win(1)), clock) is None


def test_with_no_least_pace_nothing_is_held_then_or_in_hindsight(daily, ann, bob, clock, settings):
    settings.MIN_MS_PER_MOVE = 0
    games = [win(each, WIN, 1) for each in (ann, bob)]
    settings.MIN_MS_PER_MOVE = 250
    assert [hold_of(game, clock) for game in games] == [None, None]


def test_a_player_who_is_banned_meanwhile_is_not_released_onto_the_board(daily, ann, clock):
    game, player = ann.start_daily(), ann.player
    decide(member("Warden", is_staff=True), "ban", player=player.name)
    store_moves(game, own_win(1), SLOW)
    assert (board(Visitor(), daily)["total"], Game.objects.get().bar) == (0, "banned")


def test_lines_are_forgotten_after_their_day(daily, ann, clock):
    hold_of(win(ann, own_win(1)), clock)
    copies.trace_ahead(clock.now)
    assert Trace.objects.exists()
    copies.trace_ahead(clock.now + DAY)
    assert not Trace.objects.exists()


def test_a_reader_settles_only_their_own_win_where_a_job_does_the_rest(
    daily, ann, bob, monkeypatch
):
    monkeypatch.setattr(uptime, "has_timed_jobs", lambda: True)
    win(ann, own_win(0))
    assert (board(bob, daily)["total"], board(Visitor(), daily)["total"]) == (0, 0)
    assert board(ann, daily)["me"]["rank"] == 1


def test_a_resigned_attempt_is_traced_before_it_is_settled(daily, ann, bob, clock):
    win(ann, [*own_win(0)[:-3], "resign"], 1000)
    settling.catch_up(clock.now)
    assert hold_of(win(bob, own_win(0)), clock) == "copy"
