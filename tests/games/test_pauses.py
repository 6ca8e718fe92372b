import re

import pytest

from config.upkeep.verification import verdicts
from games.kinds import Kind
from games.live import rooms
from games.models import Game
from leaderboards.profiles.highlights import highlights_of
from tests.support.cases import SEED, WIN
from tests.support.sockets import call
from tests.support.visitors import store_moves

MINUTE = 60_000


@pytest.fixture
def game(ann):
    return ann.start_practice(seed=SEED)


def ask(visitor, game, verb):
    return visitor.post(f"/api/v1/games/{game}/{verb}").json()


def test_a_pause_stops_the_clock_and_asking_twice_changes_nothing(game, ann, clock):
    readings = []
    for verb in ("pause", "pause", "resume", "resume", "pause"):
        clock.advance(minutes=1)
        readings.append(tuple(ask(ann, game, verb).values()))
    assert readings == [
        *[(True, MINUTE)] * 2,
        (False, MINUTE),
        (False, 2 * MINUTE),
        (True, 3 * MINUTE),
    ]


@pytest.mark.parametrize("verb", ["pause", "resume"])
def test_a_late_request_sets_the_clock_as_far_as_it_can_be_true(game, ann, clock, verb):
    readings = []
    for minutes in (1, 0, 60, 60):
        clock.advance(minutes=3)
        readings.append(ask(ann, game, f"{verb}?played_ms={minutes * MINUTE}")["elapsed_ms"])
        ask(ann, game, "resume")
    assert readings == [MINUTE, MINUTE, 6 * MINUTE, 11 * MINUTE]


async def test_the_next_move_goes_on_also_on_a_later_socket(dial, game, ann, clock):
    table, follower = await dial(game, ann), await dial(f"/ws/games/{game}?clock=1")
    clock.advance(minutes=1)
    await call(ask, ann, game, "pause")
    assert await follower.hear() == {"type": "clock", "paused": True, "elapsed_ms": MINUTE}
    clock.advance(hours=3)
    assert (await dial(game, ann)).first["paused"]
    assert (await table.move(1, WIN[0]))["elapsed_ms"] == MINUTE
    clock.advance(minutes=1)
    later = (await dial(game, ann)).first
    assert (later["paused"], later["elapsed_ms"]) == (False, 2 * MINUTE)


async def test_a_long_silence_counts_as_five_minutes(dial, game, ann, clock):
    table = await dial(game, ann)
    clock.advance(hours=3)
    assert (await table.move(1, WIN[0]))["elapsed_ms"] == 5 * MINUTE
    clock.advance(minutes=4)
    assert (await table.play(WIN[1:], first=2))[-1]["elapsed_ms"] == 9 * MINUTE
    assert [fault for _, fault in await call(lambda: list(verdicts()))] == [None]
    assert (await call(ask, ann, game, "pause"))["code"] == "game_over"


async def test_time_played_with_no_signal_counts_as_far_as_it_can_be_true(dial, game, ann, clock):
    clock.advance(minutes=1)
    await call(ask, ann, game, "pause")
    clock.advance(minutes=11)
    table = await dial(game, ann)
    claims = [3, 0, 60, 60]
    answers = [
        await table.move(seq, WIN[seq - 1], played_ms=minutes * MINUTE)
        for seq, minutes in enumerate(claims, start=1)
    ]
    assert [answer["elapsed_ms"] / MINUTE for answer in answers] == [3, 3, 8, 12]
    clock.advance(minutes=1)
    assert (await call(ask, ann, game, "pause"))["elapsed_ms"] == 13 * MINUTE


async def test_a_win_with_no_signal_keeps_its_time_which_is_no_best(dial, game, ann, clock):
    table = await dial(game, ann)
    clock.advance(minutes=1)
    await table.play(WIN)
    late = await call(ann.start_practice, seed=SEED)
    clock.advance(seconds=49)
    table = await dial(late, ann)
    for seq, move in enumerate(WIN, start=1):
        await table.move(seq, move, played_ms=14_000)
    win = await call(Game.objects.select_related("player").get, public_id=late)
    assert (win.time_ms, win.idle_ms, win.ended_at) == (14_000, 35_000, clock.now)
    assert await call(highlights_of, win, None, clock.now) == []
    profile = await call(ann.get, f"/api/v1/players/{win.player.name}")
    assert re.findall(r'"best_ms": ?(\d+)', profile.text) == ["60000"]
    assert {fault for _, fault in await call(lambda: list(verdicts()))} == {None}


async def test_a_briefly_dropped_line_costs_no_best_time(dial, game, ann, clock):
    clock.advance(seconds=13)
    table = await dial(game, ann)
    await table.move(1, WIN[0], played_ms=10_000)
    assert (await call(ask, ann, game, "resume?played_ms=12900"))["elapsed_ms"] == 13_000
    await table.play(WIN[1:], first=2)
    win = await call(Game.objects.get, public_id=game)
    assert (win.time_ms, win.idle_ms) == (13_000, 0)


@pytest.mark.parametrize("kind", sorted(set(Kind.values) - {Kind.PRACTICE}))
def test_only_practice_takes_a_browsers_time(kind):
    assert Game(kind=kind).clock_ms(49_000, 0, 0, played_ms=14_000) == 49_000


async def test_a_pause_whose_news_was_lost_is_found(dial, game, ann, monkeypatch):
    monkeypatch.setattr(rooms, "REPAIR_S", 0.05)
    table = await dial(f"/ws/games/{game}?clock=1", ann)
    await call(Game.objects.update, paused_seq=0)
    assert (await table.hear())["paused"]


async def test_a_ranked_clock_has_no_silences(dial, daily, ann, clock):
    table = await dial(await call(ann.start_daily), ann)
    clock.advance(hours=3)
    assert (await table.move(1, WIN[0], played_ms=1))["elapsed_ms"] == 180 * MINUTE


@pytest.mark.parametrize("verb", ["pause", "resume"])
def test_only_ones_own_practice_pauses(game, daily, ann, bob, verb):
    race = "/api/v1/races/" + ann.post("/api/v1/races").json()["id"]
    bob.post(f"{race}/join"), ann.post(f"{race}/start")
    raced = ann.player.games.get(kind="race").public_id
    for timed in (store_moves(ann.start_daily(), WIN[:1]), ann.start_sprint(), raced):
        answer = ann.post(f"/api/v1/games/{timed}/{verb}")
        assert (answer.status_code, answer.json()["code"]) == (403, "no_pause")
    assert ask(bob, game, verb)["code"] == "not_yours"
