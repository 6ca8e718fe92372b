import pytest

from games.live import ledger, rooms
from games.models import Game
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN
from tests.support.sockets import Line, call
from tests.support.visitors import store_moves


def stored(game_id):
    return [move for move, _ in Game.objects.get(public_id=game_id).entries()]


async def test_the_opening_state_hides_the_face_down_cards(dial, ann, daily, clock):
    game_id = await call(ann.start_daily)
    clock.advance(seconds=2)
    state = (await dial(game_id, ann)).first
    expected = {
        "type": "state",
        "seq": 0,
        "rules": "classic",
        "status": "playing",
        "elapsed_ms": 2000,
        "role": "player",
        "ranked": True,
        "expires_at": "2027-01-07T01:00:00Z",
        "opening": state["position"],
        "log": [],
    }
    assert expected.items() <= state.items()
    assert state["position"]["piles"][0] == ["??", "??", "??", *daily.deal[3:5]]
    assert SEED not in str(state)


async def test_a_card_is_sent_only_once_it_is_turned(dial, ann, daily):
    line = await dial(await call(ann.start_daily), ann)
    unseen = {*daily.deal[0:3], *daily.deal[5:8], *daily.deal[10:13]}
    for message in [line.first, *await line.play(WIN)]:
        unseen -= set(message.get("turned", ()))
        assert not any(f"'{card}" in str(message) for card in unseen)
    assert not unseen


async def test_a_win_is_timed_at_its_arrival_and_stored_before_it_is_acknowledged(
    dial, ann, daily, clock
):
    line = await dial(await call(ann.start_daily), ann)
    await line.play([WIN[0], "undo", *WIN[:-1]])
    clock.advance(seconds=90)
    assert await line.move(57, WIN[-1]) == {
        "type": "moved",
        "seq": 57,
        "move": WIN[-1],
        "turned": [],
        "status": "won",
        "elapsed_ms": 90_000,
    }
    game = await call(Game.objects.get)
    assert (game.outcome, game.time_ms, game.moves, game.undos) == ("won", 90_000, 56, 1)


async def test_a_lost_game_can_be_undone(dial, ann):
    line = await dial(await call(ann.start_practice, seed=LOSS_SEED), ann)
    answers = await line.play([*LOSS, "undo", "resign"])
    assert [answer["status"] for answer in answers[-3:]] == ["lost", "playing", "resigned"]


async def test_a_stored_entry_gets_the_same_answer_on_any_socket_even_after_the_end(
    dial, ann, clock
):
    game_id = await call(ann.start_practice, seed=SEED)
    line = await dial(game_id, ann)
    answers = await line.play(WIN)
    await line.disconnect()
    clock.advance(minutes=1)
    again = await dial(game_id, ann)
    assert await again.play(WIN) == answers
    assert (await again.move(56, "undo"))["code"] == "game_over"
    assert await call(stored, game_id) == WIN


async def test_each_socket_plays_and_all_see_it(dial, ann, bob):
    game_id = await call(ann.start_practice, seed=SEED)
    one, two, watcher = await dial(game_id, ann), await dial(game_id, ann), await dial(game_id, bob)
    assert await one.move(1, WIN[0]) == await two.hear() == await watcher.hear()
    assert await two.move(2, WIN[1]) == await one.hear() == await watcher.hear()
    assert watcher.first["role"] == "watcher"
    assert (await watcher.move(3, WIN[2]))["code"] == "not_yours"
    assert [entry["move"] for entry in (await dial(game_id)).first["log"]] == WIN[:2]


@pytest.mark.parametrize(
    ("seq", "move", "more"), [(3, WIN[2], {}), (1, "restart", {}), (2, WIN[1], {"after": "undo"})]
)
async def test_a_move_out_of_step_is_followed_by_a_fresh_state(dial, ann, seq, move, more):
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    await line.move(1, WIN[0])
    error = await line.move(seq, move, **more)
    assert (error["code"], error["seq"]) == ("out_of_step", seq)
    assert (await line.hear())["seq"] == 1
    assert (await line.move(2, WIN[1], after=WIN[0]))["type"] == "moved"


async def test_a_bad_frame_gets_a_named_error_and_changes_nothing(dial, ann):
    game_id = await call(ann.start_practice, seed=SEED)
    line = await dial(game_id, ann)
    for frame, code, seq in [
        ("{", "bad_message", None),
        ("[" * 2000, "bad_message", None),
        ("null", "bad_message", None),
        ('{"type": "deal", "seq": 1}', "bad_message", 1),
        ('{"type": "move", "seq": 1}', "bad_message", 1),
        ('{"type": "move", "seq": true, "move": "undo"}', "bad_message", None),
        ('{"type": "move", "seq": 0, "move": "undo"}', "bad_message", 0),
        ('{"type": "move", "seq": 1e99, "move": "undo"}', "bad_message", None),
        ('{"type": "move", "seq": 1, "move": "7H>11"}', "bad_message", 1),
        ('{"type": "move", "seq": 1, "move": "undo"}', "illegal_move", 1),
        (b"\x01", "bad_message", None),
    ]:
        await line.send_to(**{"text_data" if isinstance(frame, str) else "bytes_data": frame})
        error = await line.hear()
        assert (error["type"], error["code"], error["seq"]) == ("error", code, seq), frame
        assert error["message"]
    assert (await line.move(1, WIN[0]))["type"] == "moved"
    assert await call(stored, game_id) == WIN[:1]


async def test_a_full_log_still_takes_resign(dial, ann, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_ENTRIES", 2)
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    assert (await line.play(WIN[:3]))[-1]["code"] == "illegal_move"
    assert (await line.move(3, "resign"))["status"] == "resigned"


async def test_an_attempt_plays_on_past_midnight_and_then_expires_unasked(
    dial, ann, daily, clock, monkeypatch
):
    monkeypatch.setattr(rooms, "EXPIRY_CHECK_S", 0.01)
    line = await dial(await call(ann.start_daily), ann)
    clock.advance(hours=12, minutes=59)
    assert (await line.move(1, WIN[0]))["type"] == "moved"
    clock.advance(minutes=30)
    state = await line.hear()
    assert (state["status"], state["elapsed_ms"]) == ("expired", 13 * 3_600_000)
    assert (await line.move(2, WIN[1]))["code"] == "game_over"


async def test_only_a_winner_may_watch_a_contested_game(dial, ann, bob, daily):
    game_id = await call(ann.start_daily)
    attempt = await call(bob.start_daily)
    for visitor in (None, bob):
        line = await dial(game_id, visitor)
        assert (line.first["code"], await line.close_code()) == ("spoiler", 4403)
    await call(store_moves, attempt, WIN)
    assert (await dial(game_id, bob)).first["role"] == "watcher"


async def test_an_unknown_game_is_named_as_such(dial):
    line = await dial("nothing")
    assert (line.first["code"], await line.close_code()) == ("not_found", 4404)


@pytest.mark.parametrize(
    "origin", [None, "null", "http://example.com", "http://testserver:81", "http://["]
)
async def test_another_origin_is_turned_away(dial, origin):
    line = Line("/ws/games/any", origin=origin)
    assert not (await line.connect(30))[0]
    await line.disconnect()
