import asyncio

import pytest
from django.test import Client

from games import supervision
from games.live import feeds, logins, rooms, runtime
from leaderboards.daily import socket as board_socket
from tests.support.cases import SEED
from tests.support.sockets import call


@pytest.mark.parametrize(
    ("name", "owner", "function"),
    [
        ("feed", board_socket, "board_message"),
        ("repair", rooms, "_ends"),
        ("expiry", rooms.Room, "check_expiry"),
        ("logins", logins, "_doubtful"),
    ],
)
async def test_a_loop_that_fails_runs_again_and_health_names_it(
    dial, ann, daily, monkeypatch, name, owner, function
):
    for module, pause in [
        (runtime, "RESTART_S"),
        (rooms, "REPAIR_S"),
        (rooms, "EXPIRY_CHECK_S"),
        (logins, "SWEEP_S"),
        (feeds, "RECHECK_S"),
    ]:
        monkeypatch.setattr(module, pause, 0.01)
    monkeypatch.setattr(supervision, "_shown_until", {})
    real, calls = getattr(owner, function), []

    def fail_once(*args):
        calls.append(args)
        assert len(calls) > 1
        return real(*args)

    monkeypatch.setattr(owner, function, fail_once)
    await dial(await call(ann.start_practice, seed=SEED), ann)
    assert (await dial(f"/ws/leaderboards/daily/{daily.date}")).first["type"] == "leaderboard"
    async with asyncio.timeout(30):
        while len(calls) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    health = await call(Client().get, "/healthz")
    assert health.json() == {"status": "degraded", "failing": [name]}
    supervision._shown_until[name] -= 61
    assert (await call(Client().get, "/healthz")).json() == {"status": "ok"}
