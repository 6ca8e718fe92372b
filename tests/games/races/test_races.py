import asyncio

import pytest

from accounts import exports, player_data
from accounts.models import Player
from games.live import feeds
from games.models import Race
from games.races import actions
from tests.support.cases import SEED, WIN
from tests.support.sockets import call
from tests.support.visitors import Visitor, store_moves

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.fixture
def lobby(ann, bob):
    path = "/api/v1/races/" + ann.post("/api/v1/races", {"closed_tables": False}).json()["id"]
    bob.post(f"{path}/join")
    return path


@pytest.fixture
def race(lobby, ann, clock):
    ann.post(f"{lobby}/start")
    clock.advance(seconds=5)
    return lobby


def game_of(visitor, race):
    return visitor.get(race).json()["game"]


def column(visitor, race, name):
    return [racer[name] for racer in visitor.get(race).json()["racers"]]


def test_no_card_can_be_had_before_the_start(lobby, ann, bob, clock):
    assert bob.post(f"{lobby}/start").json()["code"] == "not_host"
    started = ann.post(f"{lobby}/start").json()
    assert (started["phase"], started["game"]) == ("countdown", None)
    assert column(ann, lobby, "game") == [None, None]
    game_id, files = ann.player.games.get().public_id, {}
    assert ann.get(f"/games/{game_id}").status_code == 409
    for part in ("replay", "record"):
        assert ann.get(f"/api/v1/games/{game_id}/{part}").status_code == 403
    assert ann.client.post(f"/games/{game_id}/again").status_code == 403
    files = dict(exports.files_of(ann.player))
    assert files[f"games/{game_id}.txt"].count("??") == 52
    clock.advance(seconds=5)
    assert (ann.get(lobby).json()["phase"], game_of(ann, lobby)) == ("running", game_id)


def test_winners_rank_by_time_and_the_rest_by_progress(lobby, ann, bob, clock):
    cat, dan = Visitor(), Visitor()
    cat.post(f"{lobby}/join"), dan.post(f"{lobby}/join"), ann.post(f"{lobby}/start")
    clock.advance(seconds=5)
    for visitor, moves in ((bob, WIN), (cat, WIN[:10]), (dan, [*WIN[:20], "resign"])):
        store_moves(game_of(visitor, lobby), moves)
    assert column(ann, lobby, "place") == [None, 1, None, None]
    clock.advance(minutes=15)
    assert ann.get(lobby).json()["phase"] == "finished"
    assert column(ann, lobby, "place") == [4, 1, 3, 2]
    assert column(ann, lobby, "time_ms") == [None, 55_000, None, None]


def test_only_a_win_or_the_finish_unlocks_the_deal(race, ann, bob):
    mine, theirs = game_of(ann, race), game_of(bob, race)
    assert ann.post(f"/api/v1/games/{mine}/hint").json()["code"] == "no_hints"
    store_moves(mine, ["resign"])
    assert ann.get(f"/api/v1/games/{mine}/replay").json()["deal"].count("??") == 9
    assert ann.get(f"/games/{theirs}").status_code == 403
    practice = ann.post(f"/api/v1/games/{mine}/retry", {"seq": 0}).json()["id"]
    assert ann.post(f"/api/v1/games/{practice}/hint").json()["code"] == "spoiler"
    for game_id in (practice, theirs):
        for part in ("replay", "record", "review"):
            assert Visitor().get(f"/api/v1/games/{game_id}/{part}").json()["code"] == "spoiler"
    store_moves(theirs, WIN)
    assert ann.get(race).json()["phase"] == "finished"
    assert Visitor().get(f"/api/v1/games/{theirs}/replay").json()["seed"] == SEED


def test_a_latecomer_is_a_spectator_and_strangers_change_nothing(race, db):
    late = Visitor()
    assert late.post(f"{race}/join").json()["me"] is None
    assert {late.post(f"{race}/{verb}").status_code for verb in ("start", "leave", "rematch")} == {
        403
    }
    assert len(column(late, race, "name")) == 2


def test_a_race_takes_two_to_fifty(lobby, ann, bob, monkeypatch):
    monkeypatch.setattr(actions, "MAX_RACERS", 2)
    assert Visitor().post(f"{lobby}/join").json()["code"] == "race_full"
    assert ann.post(f"{lobby}/leave").json()["racers"][0]["host"]
    assert bob.post(f"{lobby}/start").json()["code"] == "too_few"


def test_anyone_may_start_once_the_host_is_away(lobby, bob, clock):
    clock.advance(seconds=90)
    Visitor().post(f"{lobby}/join")
    assert bob.post(f"{lobby}/start").json()["phase"] == "countdown"


def test_a_rematch_keeps_the_group_and_is_made_once(race, ann, bob, clock):
    assert ann.post(f"{race}/rematch").json()["code"] == "not_over"
    clock.advance(minutes=15)
    again = bob.post(f"{race}/rematch").json()["id"]
    assert column(ann, f"/api/v1/races/{again}", "name") == [bob.player.name, ann.player.name]
    assert column(ann, f"/api/v1/races/{again}", "present") == [True, False]
    assert ann.post(f"{race}/rematch").json()["id"] == ann.get(race).json()["rematch"] == again


def test_strangers_are_paired_only_with_someone_still_waiting(ann, bob, clock):
    def wait(visitor):
        return visitor.post("/api/v1/pairing").json()["id"]

    first = wait(ann)
    assert wait(ann) == first
    clock.advance(seconds=15)
    second = wait(bob)
    assert second != first
    assert wait(ann) == wait(bob) == second
    assert ann.get(f"/api/v1/races/{second}").json()["phase"] == "countdown"
    assert not Race.objects.get(public_id=first).racers.exists()


def test_a_waiter_whose_call_comes_after_the_countdown_gets_the_same_race(ann, bob, clock):
    paired = ann.post("/api/v1/pairing").json()["id"]
    bob.post("/api/v1/pairing")
    clock.advance(seconds=20)
    assert ann.post("/api/v1/pairing").json()["id"] == paired
    store_moves(game_of(ann, f"/api/v1/races/{paired}"), ["resign"])
    assert ann.post("/api/v1/pairing").json()["id"] != paired


def test_logging_in_mid_race_keeps_ones_place(race, bob):
    member = Player.objects.create(name="Member", is_guest=False)
    player_data.merge(bob.player, member)
    assert column(Visitor(), race, "name")[1] == "Member"


async def test_many_moves_make_one_update_an_interval(dial, race, ann, monkeypatch):
    rests = []
    interval = asyncio.Semaphore(0)
    monkeypatch.setattr(feeds, "_rest", lambda s: rests.append(s) or interval.acquire())
    watcher = await dial(race.replace("/api/v1", "/ws"))
    await (await dial(await call(game_of, ann, race), ann)).play(WIN)
    interval.release()
    update = await watcher.hear()
    assert (update["type"], update["racers"][0]["progress"]) == ("race", 52)
    assert min(rests) >= 1 / 5


async def test_spectators_see_a_table_fifteen_seconds_late(dial, race, ann, bob, clock):
    game_id = await call(game_of, ann, race)
    assert (await dial(game_id, bob)).first["code"] == "spoiler"
    player, spectator = await dial(game_id, ann), await dial(game_id)
    assert spectator.first == {"type": "waiting", "ms": 15_000}
    await player.play(WIN[:1])
    clock.advance(seconds=10)
    await player.play(WIN[1:2], first=2)
    assert await spectator.is_quiet()
    clock.advance(seconds=5)
    # A ping wakes the watchers' task, whose own timer runs on the real clock.
    await spectator.send_json_to({"type": "ping"})
    state = await spectator.hear()
    assert (state["seq"], state["delay_ms"], state["elapsed_ms"]) == (1, 15_000, 0)
    assert (await spectator.hear())["type"] == "pong"
    assert (await dial(game_id)).first["seq"] == 1
    clock.advance(seconds=10)
    await spectator.send_json_to({"type": "ping"})
    assert (await spectator.hear())["move"] == WIN[1]


@pytest.mark.parametrize("leaves", ["during the race", "after it"])
def test_a_racer_who_leaves_the_site_keeps_their_place(race, ann, bob, clock, leaves):
    store_moves(game_of(ann, race), WIN)
    if leaves == "during the race":
        player_data.delete(ann.player)
    store_moves(game_of(bob, race), ["resign"])
    if leaves == "after it":
        player_data.delete(ann.player)
    history = f"/api/v1/players/{bob.player.name}/games"
    own = {"id": race.rpartition("/")[2], "place": 2, "racers": 2}
    own |= dict.fromkeys(("round", "event", "event_name"))
    assert (column(bob, race, "place"), bob.get(history).json()["games"][0]["race"]) == ([2], own)
    assert Visitor().get(history).json()["games"][0]["race"] == own | {"id": None}
    assert "2nd of 2" in bob.get(f"/players/{bob.player.name}").text


def test_today_says_when_someone_else_is_waiting(daily, ann, bob, clock):
    ann.post("/api/v1/pairing", {"rules": "open"})
    bob.start_daily()
    assert "Someone is waiting for a race of Open" in bob.get("/").text
    assert "Someone is waiting" not in ann.get("/").text
    clock.advance(seconds=15)
    assert "Someone is waiting" not in bob.get("/").text


def test_someone_who_has_gone_is_not_paired(ann, bob):
    waiting = ann.post("/api/v1/pairing").json()["id"]
    ann.post(f"/api/v1/races/{waiting}/away")
    assert bob.post("/api/v1/pairing").json()["id"] != waiting
    assert Visitor().post(f"/api/v1/races/{waiting}/away").status_code == 403


def test_a_host_who_races_a_ghost_is_not_entered(lobby, ann, bob):
    ghost_game = ann.post("/api/v1/ghost").json()["id"]
    assert f'data-lobby-call="{lobby.rpartition("/")[2]}"' in ann.get(f"/games/{ghost_game}").text
    assert bob.post(f"{lobby}/start").json()["code"] == "too_few"
    Visitor().post(f"{lobby}/join")
    assert bob.post(f"{lobby}/start").json()["size"] == 2
    assert ann.get(lobby).json()["me"] is None


def test_a_rematch_waits_for_a_second_racer_and_says_how_far_it_is(race, ann, bob, clock):
    clock.advance(minutes=15)
    again = "/api/v1/races/" + bob.post(f"{race}/rematch").json()["id"]
    assert bob.post(f"{again}/start").json()["code"] == "too_few"
    assert ann.get(race).json()["rematch_phase"] == "lobby"
    ann.post(f"{again}/join"), bob.post(f"{again}/start")
    assert ann.get(race).json()["rematch_phase"] == "countdown"
    clock.advance(minutes=16)
    assert ann.get(race).json()["rematch_phase"] == "finished"


@pytest.mark.parametrize(("comes", "phase"), [(False, "finished"), (True, "running")])
async def test_nobody_waits_for_a_racer_who_never_came(dial, race, ann, bob, clock, comes, phase):
    await call(store_moves, await call(game_of, ann, race), WIN)
    clock.advance(seconds=29)
    assert (await call(ann.get, race)).json()["phase"] == "running"
    if comes:
        await dial(await call(game_of, bob, race), bob)
    clock.advance(seconds=1)
    state = (await call(ann.get, race)).json()
    assert (state["phase"], state["racers"][1]["present"]) == (phase, comes)
    table = await dial(await call(game_of, bob, race), bob)
    assert table.first["status"] == ("playing" if comes else "expired")


def test_a_seat_outlasts_a_change_of_name(lobby, bob):
    before = column(bob, lobby, "seat")
    bob.post("/api/v1/account/name", {"name": "Robert"})
    assert column(bob, lobby, "seat") == before
    assert len(set(before)) == 2


async def test_closed_tables_open_only_at_the_finish(dial, lobby, ann, bob, clock):
    def close(visitor):
        return visitor.post(f"{lobby}/tables", {"closed": True}).json()

    assert (await call(close, bob))["code"] == "not_host"
    assert (await call(close, ann))["closed_tables"]
    await call(ann.post, f"{lobby}/start")
    assert (await call(close, ann))["code"] == "race_started"
    clock.advance(seconds=25)
    game_id = await call(game_of, ann, lobby)
    assert (await dial(game_id)).first["code"] == "spoiler"
    assert (await call(Visitor().get, "/api/v1/live")).json()["races"] == []
    clock.advance(minutes=15)
    assert (await dial(game_id)).first["type"] == "state"
    again = (await call(bob.post, f"{lobby}/rematch")).json()["id"]
    assert (await call(bob.get, f"/api/v1/races/{again}")).json()["closed_tables"]


def test_a_spectator_is_offered_no_replay_that_would_be_refused(race, ann):
    table = f"/games/{game_of(ann, race)}"
    assert "data-after-race hidden>Replay and review" in Visitor().get(table).text
    assert "data-after-race" not in ann.get(table).text


def test_a_race_is_unlisted_and_its_tables_closed_unless_the_host_opens_them(ann, bob, clock):
    def seen_by_a_stranger(race):
        clock.advance(seconds=30)
        listed = [each["id"] for each in Visitor().get("/api/v1/live").json()["races"]]
        table = Visitor().get(f"/games/{game_of(bob, race)}")
        return race.rpartition("/")[2] in listed, table.status_code

    paired = "/api/v1/races/" + ann.post("/api/v1/pairing").json()["id"]
    assert ann.post(f"{paired}/tables", {"closed": False}).status_code == 403
    bob.post("/api/v1/pairing")
    assert seen_by_a_stranger(paired) == (False, 403)
    for body, seen in (({}, (False, 403)), ({"closed_tables": False}, (True, 200))):
        race = "/api/v1/races/" + ann.post("/api/v1/races", body).json()["id"]
        bob.post(f"{race}/join"), ann.post(f"{race}/start")
        assert seen_by_a_stranger(race) == seen


async def test_a_racer_who_waits_on_the_socket_gets_the_cards_at_zero(dial, ann, bob, clock):
    def start():
        race = f"/api/v1/races/{ann.post('/api/v1/races').json()['id']}"
        bob.post(f"{race}/join")
        ann.post(f"{race}/start")
        return ann.player.games.get().public_id

    game = await call(start)
    assert (await dial(game, ann)).first["code"] == "not_started"
    assert (await dial(f"{game}?wait=1", bob)).first["code"] == "not_started"
    line = await dial(f"{game}?wait=1", ann)
    assert line.first == {"type": "waiting", "ms": 5000}
    clock.advance(seconds=4.999)
    await line.send_move(1, WIN[0])
    assert await line.receive_nothing(1.1)
    clock.advance(seconds=0.001)
    assert (await line.hear())["seq"] == 0
    assert (await line.move(1, WIN[0]))["type"] == "moved"
