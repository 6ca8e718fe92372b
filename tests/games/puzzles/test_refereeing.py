"""A try, over the socket."""

import threading

import pytest

from config.upkeep.verification import verdicts
from core import limits
from games import solving
from games.live import referee, rooms
from games.models import Game
from games.solver.pool import Busy
from tests.games.puzzles.steps import fail, report, start
from tests.support.cases import SEED, WIN
from tests.support.puzzles import IDLE, IDLE_BACK, LINE, RIGHT, TRAP, offer_puzzle
from tests.support.sockets import call

FIRST = len(LINE) + 1


@pytest.fixture
async def game(dial, ann):
    await call(offer_puzzle)
    return await call(start, ann)


def stored(game):
    return len(Game.objects.get(public_id=game).entries()) - len(LINE)


@pytest.mark.parametrize(
    ("move", "status", "told"),
    [(RIGHT, "won", "solved"), (TRAP, "resigned", "failed"), ("resign", "resigned", "failed")],
)
async def test_every_table_learns_the_end(dial, ann, bob, game, move, status, told):
    own, second, watcher = [await dial(game, each) for each in (ann, ann, bob)]
    assert (own.first["kind"], own.first["seq"]) == ("puzzle", len(LINE))
    assert "??" not in str(own.first["position"])
    answers = await own.play([IDLE, move, "KH>F"], FIRST)
    assert [each.get("code") or each["status"] for each in answers] == [
        "playing",
        status,
        "game_over",
    ]
    for line in (second, watcher):
        assert [await line.hear(), await line.hear()] == answers[:2]
    assert await own.move(FIRST + 1, move) == answers[1]
    for line in (own, second, watcher):
        await line.disconnect()
    assert [(await dial(game, each)).first["status"] for each in (ann, bob)] == [status] * 2
    replay = await call(bob.get, f"/api/v1/games/{game}/replay")
    assert replay.json()["status"] == status
    assert (await call(report, ann, game))["status"] == told
    assert await call(lambda: [fault for _, fault in verdicts()]) == [None]


async def test_nothing_is_taken_back(dial, ann, game):
    line = await dial(game, ann)
    assert (await line.move(FIRST, "undo"))["code"] == "illegal_move"
    await line.move(FIRST, IDLE)
    for move in ("undo", "restart"):
        assert (await line.move(FIRST + 1, move))["code"] == "illegal_move"
    assert await call(stored, game) == 1


async def test_shuffling_solves_nothing_and_is_judged_once(dial, ann, game, monkeypatch):
    monkeypatch.setitem(limits.RATES, "puzzle_move", "1/hour")
    line = await dial(game, ann)
    answers = await line.play([IDLE, IDLE_BACK] * 10, FIRST)
    assert {each["status"] for each in answers} == {"playing"}
    assert (await line.move(FIRST + 20, RIGHT))["code"] == "slow_down"


async def test_a_move_with_no_ruling_is_not_stored(dial, ann, game, monkeypatch):
    def busy(*_):
        raise Busy

    line = await dial(game, ann)
    for rule, code in ((busy, "unavailable"), (lambda *_: "undecided", "illegal_move")):
        with monkeypatch.context() as patch:
            patch.setattr(referee, "rule", rule)
            assert (await line.move(FIRST, TRAP))["code"] == code
        assert await call(stored, game) == 0
    assert (await line.move(FIRST, RIGHT))["status"] == "won"


async def test_other_games_go_on_while_the_solver_thinks(dial, ann, game, monkeypatch):
    gate = threading.Event()
    monkeypatch.setattr(solving.QUICK.pool, "run", lambda *_: gate.wait(30) and "solved")
    line = await dial(game, ann)
    await line.send_move(FIRST, RIGHT)
    other = await dial(await call(ann.start_practice, seed=SEED), ann)
    assert (await other.move(1, WIN[0]))["type"] == "moved"
    assert await call(stored, game) == 0
    gate.set()
    assert (await line.hear())["status"] == "won"


async def test_a_failure_on_another_server_stands(dial, ann, game, monkeypatch):
    monkeypatch.setattr(rooms, "REPAIR_S", 3600)
    line = await dial(game, ann)
    await call(fail, game)
    moved = await line.move(FIRST, RIGHT)
    assert (moved["move"], moved["status"]) == (TRAP, "resigned")
    assert (await line.hear())["code"] == "out_of_step"
    assert (await line.hear())["status"] == "resigned"
