import asyncio
import random

import pytest

from accounts import signals
from accounts.models import Player
from games.engine import RULE_SETS, State, deal_of
from games.live import rooms, watcher_counts
from games.live.hub import ENTRIES, Hub
from games.live.runtime import singleton
from games.models import Game
from tests.support.cases import SEED, WIN
from tests.support.sockets import call
from tests.support.visitors import store_moves


@pytest.mark.parametrize("seed", range(3))
async def test_an_old_state_plus_its_messages_is_a_fresh_state(dial, ann, monkeypatch, seed):
    """Another server commits the moves, and half of its news is lost, the last always."""
    monkeypatch.setattr(rooms, "REPAIR_S", 0.05)
    chance, game_id = random.Random(seed), await call(ann.start_practice, seed=SEED)
    game, state = (
        await call(Game.objects.get, public_id=game_id),
        State.start(RULE_SETS["classic"], deal_of(SEED)),
    )
    watchers = []
    for seq in range(1, 31):
        if seq % 8 == 1:
            watchers.append(await dial(game_id))
        move = chance.choice(state.legal_moves() + ["undo"] * 2 * bool(state.before))
        state = state.play(move)
        await call(store_moves, game_id, [move])
        if chance.random() < 0.5 and seq < 30:
            singleton(Hub).publish(ENTRIES, [(game.pk, seq, move, seq * 1000)])
    logs = []
    for watcher in watchers:
        logs.append(log := watcher.first["log"])
        while len(log) < 30:
            moved = await watcher.hear()
            assert moved["seq"] == len(log) + 1
            log.append({"move": moved["move"], "turned": moved["turned"]})
    fresh = (await dial(game_id)).first
    assert logs == [fresh["log"]] * 4
    assert fresh["position"] == state.position.view()


async def test_a_stuck_watcher_never_holds_up_the_player(dial, ann):
    game_id = await call(ann.start_practice, seed=SEED)
    player, watcher = await dial(game_id, ann), await dial(game_id)
    (room,) = singleton(rooms.Rooms)._rooms.values()
    ((socket,),) = (watchers.sockets for watchers in room.watchers.values())
    unstuck, send = asyncio.Event(), socket.base_send

    async def stick(event):
        await unstuck.wait()
        await send(event)

    socket.base_send = stick
    assert (await player.play(WIN))[-1]["status"] == "won"
    unstuck.set()
    assert [(await watcher.hear())["move"] for _ in WIN] == WIN


async def test_those_who_ask_are_told_how_many_watch_on_all_servers(dial, ann, monkeypatch):
    monkeypatch.setattr(watcher_counts, "TICK_S", 0.01)
    monkeypatch.setattr(watcher_counts, "_FORGET_S", 3600)
    game_id = await call(ann.start_practice, seed=SEED)
    player = await dial(f"/ws/games/{game_id}?watchers=1", ann)
    watcher = await dial(game_id)
    assert await player.hear() == {"type": "watchers", "count": 1}
    game = await call(Game.objects.get)
    singleton(Hub).publish(watcher_counts.WATCHER_COUNTS, ["another", [[game.pk, 4]]])
    assert (await player.hear())["count"] == 5
    assert await watcher.is_quiet()
    await watcher.disconnect()
    assert (await player.hear())["count"] == 4


async def test_opting_out_ends_live_watching_but_hides_no_finished_game(dial, ann, bob):
    game_id = await call(ann.start_practice, seed=SEED)
    watcher, replay = await dial(game_id), f"/api/v1/games/{game_id}/replay"
    await call(Player.objects.update, is_watchable=False)
    await call(lambda: signals.changed.send(Player, player=ann.player))
    assert await watcher.close_code() == 4503
    assert (await dial(game_id)).first["code"] == "private"
    assert (await call(bob.get, replay)).status_code == 403
    await call(store_moves, game_id, WIN)
    assert (await call(bob.get, replay)).status_code == 200
