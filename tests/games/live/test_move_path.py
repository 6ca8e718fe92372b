"""Grouped commits, failing storage, floods, and a second writer."""

import asyncio
import threading
from contextlib import suppress

import pytest
from django.db import OperationalError

from games.actions.entries import append_all
from games.live import message_rate, rooms, runtime, writer
from games.models import Game, Move
from tests.support.cases import SEED, WIN
from tests.support.sockets import call
from tests.support.visitors import store_moves


@pytest.fixture
def no_repair(monkeypatch):
    monkeypatch.setattr(rooms, "REPAIR_S", 3600)


@pytest.fixture
def gate(monkeypatch):
    """Holds every commit until it is set, and notes the size of each."""
    gate = threading.Event()
    gate.sizes = []

    def held(appends):
        gate.sizes.append(len(appends))
        assert gate.wait(30)
        return append_all(appends)

    monkeypatch.setattr(writer, "append_all", held)
    return gate


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def test_moves_that_wait_share_one_commit_and_none_is_acknowledged_before_it(dial, ann, gate):
    lines = [await dial(await call(ann.start_practice, seed=SEED), ann) for _ in range(5)]
    for line in lines:
        await line.send_move(1, WIN[0])
    await until(lambda: sum(gate.sizes) + len(runtime.singleton(writer.Writer)._waiting) == 5)
    assert all(line.output_queue.empty() for line in lines)
    gate.set()
    assert [(await line.hear())["type"] for line in lines] == ["moved"] * 5
    assert len(gate.sizes) <= 2


async def test_shutting_down_commits_and_acknowledges_what_was_waiting(dial, ann, gate):
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    await line.send_move(1, WIN[0])
    await until(lambda: gate.sizes)
    gate.set()
    await runtime.shut_down()
    assert (await line.hear())["type"] == "moved"
    assert (await line.hear())["type"] == "reconnect"
    assert await line.close_code() == 4503


async def test_while_storage_is_down_queued_moves_are_all_unavailable(dial, ann, monkeypatch):
    def fail(appends):
        raise OperationalError("disk is full")

    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "append_all", fail)
        answers = await line.play(WIN[:3])
        assert [(a["code"], a["seq"]) for a in answers] == [("unavailable", n) for n in (1, 2, 3)]
        assert await line.is_quiet()
    assert [answer["type"] for answer in await line.play(WIN[:3])] == ["moved"] * 3


async def test_a_commit_that_landed_before_its_error_is_acknowledged_once(dial, ann, monkeypatch):
    def land_then_fail(appends):
        monkeypatch.setattr(writer, "append_all", append_all)
        append_all(appends)
        raise OperationalError("connection lost")

    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    monkeypatch.setattr(writer, "append_all", land_then_fail)
    assert (await line.move(1, WIN[0]))["type"] == "moved"
    assert await line.is_quiet()
    assert await call(Move.objects.count) == 1


async def test_a_flood_is_slowed_and_loses_nothing(dial, ann, monkeypatch):
    monkeypatch.setattr(message_rate, "BURST", 3)
    monkeypatch.setattr(message_rate, "PER_SECOND", 0)
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    assert [a.get("code") for a in await line.play(WIN[:5])] == [None] * 3 + ["slow_down"] * 2
    monkeypatch.setattr(message_rate, "PER_SECOND", 1e12)
    assert (await line.move(6, WIN[5]))["code"] == "slow_down"
    assert [a["type"] for a in await line.play(WIN[3:6], first=4)] == ["moved"] * 3


async def test_a_second_writers_entry_wins_its_number(dial, ann, no_repair):
    game_id = await call(ann.start_practice, seed=SEED)
    line = await dial(game_id, ann)
    await call(store_moves, game_id, ["restart"])
    assert (await line.move(1, WIN[0]))["move"] == "restart"
    assert (await line.hear())["code"] == "out_of_step"
    assert (await line.hear())["log"] == [{"move": "restart", "turned": []}]


async def test_a_move_that_follows_a_second_writers_is_no_gap(dial, ann, no_repair):
    game_id = await call(ann.start_practice, seed=SEED)
    line = await dial(game_id, ann)
    await call(store_moves, game_id, WIN[:1])
    await line.send_move(2, WIN[1])
    assert [(await line.hear())["move"] for _ in range(2)] == WIN[:2]


async def test_a_watcher_catches_up_when_no_news_comes(dial, ann, monkeypatch):
    monkeypatch.setattr(rooms, "REPAIR_S", 0.02)
    game_id = await call(ann.start_practice, seed=SEED)
    watcher = await dial(game_id)
    await call(store_moves, game_id, WIN[:3])
    assert [(await watcher.hear())["move"] for _ in range(3)] == WIN[:3]


async def test_a_deleted_game_fails_only_its_own_player(dial, ann):
    gone, kept = [await call(ann.start_practice, seed=SEED) for _ in range(2)]
    lines = await dial(gone, ann), await dial(kept, ann)
    await call(Game.objects.filter(public_id=gone).delete)
    for line in lines:
        await line.send_move(1, WIN[0])
    assert (await lines[0].hear())["code"] == "not_found"
    assert (await lines[1].hear())["type"] == "moved"


async def test_a_room_goes_when_its_last_socket_does(dial, ann):
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    open_rooms = runtime.singleton(rooms.Rooms)._rooms
    assert len(open_rooms) == 1
    await line.disconnect()
    await until(lambda: not open_rooms)


async def test_shutting_down_ends_a_task_that_swallows_one_cancellation():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = runtime.spawn(stubborn())
    await asyncio.sleep(0)
    await runtime.shut_down()
    assert task.cancelled()
