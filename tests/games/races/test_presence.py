"""One definition of present, for a lobby's list, its start and pairing."""

import asyncio

import pytest

from games.models import Presence
from games.races import attending
from tests.games.races.test_races import column, lobby  # noqa: F401
from tests.support.sockets import PATIENCE_S, call
from tests.support.visitors import Visitor

pytestmark = pytest.mark.usefixtures("known_deal")


def socket_of(race):
    return race.replace("/api/v1", "/ws")


async def until(check):
    async with asyncio.timeout(PATIENCE_S):
        while not await call(check):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def expect_present(race, wanted):
    await until(lambda: column(Visitor(), race, "present") == wanted)


def wait(visitor, query=""):
    return "/api/v1/races/" + visitor.post(f"/api/v1/pairing{query}").json()["id"]


def test_a_racer_who_is_not_here_is_not_entered(lobby, ann, bob, clock):  # noqa: F811
    clock.advance(seconds=90)
    assert column(ann, lobby, "present") == [False, False]
    assert ann.post(f"{lobby}/start").json()["code"] == "too_few"
    Visitor().post(f"{lobby}/join")
    assert [racer["present"] for racer in ann.post(f"{lobby}/start").json()["racers"]] == [True] * 2
    assert bob.get(lobby).json()["me"] is None


def test_a_page_without_its_socket_is_not_paired(client, bob):
    left = client.post("/races/", {"pair": "", "rules": "classic", "minutes": 15}).url
    waiting = wait(bob)
    assert waiting != f"/api/v1{left}"
    late = client.post("/api/v1/pairing?socket=true", {}, "application/json")
    assert late.json()["id"] in left
    assert column(bob, waiting, "present") == [True]


async def test_a_racer_is_present_until_their_last_socket_closes(dial, ann, bob):
    race = await call(wait, ann)
    first, second = [await dial(socket_of(race), ann) for _ in range(2)]
    await dial(f"{socket_of(race)}?away=1", ann)
    await dial(socket_of(race), bob)
    await first.disconnect()
    await until(lambda: Presence.objects.count() == 1)
    await expect_present(race, [True])
    await second.disconnect()
    await expect_present(race, [False])
    assert await call(wait, bob) != race


async def test_a_socket_renews_presence_unless_its_racer_steps_away(
    dial,
    lobby,  # noqa: F811
    bob,
    clock,
    monkeypatch,
):
    monkeypatch.setattr(attending, "RENEW_S", 0.05)
    await dial(socket_of(lobby), bob)
    clock.advance(minutes=5)
    await expect_present(lobby, [False, True])
    await call(bob.post, f"{lobby}/away")
    await asyncio.sleep(3 * attending.RENEW_S)
    assert await call(column, bob, lobby, "present") == [False, False]
    await call(bob.post, f"{lobby}/join?socket=true")
    await expect_present(lobby, [False, True])


async def test_presence_runs_out_if_no_server_renews_it(dial, ann, bob, clock, monkeypatch):
    monkeypatch.setattr(attending, "RENEW_S", 3600)
    race = await call(wait, ann, "?socket=true")
    assert (await dial(socket_of(race), ann)).first["racers"][0]["present"]
    clock.advance(seconds=15)
    await expect_present(race, [False])
    assert await call(wait, bob) != race


@pytest.mark.parametrize(("reload_s", "is_entered"), [(3600, True), (0, False)])
async def test_a_friend_who_is_reloading_is_entered(
    dial,
    lobby,  # noqa: F811
    ann,
    bob,
    monkeypatch,
    reload_s,
    is_entered,
):
    monkeypatch.setattr(attending, "RELOAD_S", reload_s)
    await (await dial(socket_of(lobby), bob)).disconnect()
    rows = Presence.objects.filter(racer__player=await call(lambda: bob.player))
    await until(lambda: rows.count() == is_entered)
    assert ((await call(ann.post, f"{lobby}/start")).status_code == 200) == is_entered
