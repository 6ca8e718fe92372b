"""No wait before the first card counts, and no step of the system's clock shortens a time."""

import datetime as dt

import pytest
from django.db import connection

from accounts import exports
from games import clocks
from games.actions import dailies
from games.kinds import Kind
from games.models import Game
from leaderboards.profiles.streaks import streaks
from tests.accounts.members import submit
from tests.support.cases import SEED, WIN
from tests.support.results import add_win
from tests.support.sockets import call
from tests.support.visitors import deal_today


@pytest.mark.parametrize("kind", ["attempt", "practice", "race"])
def test_a_wait_for_the_database_is_on_no_clock(ann, bob, daily, clock, kind):
    race = ann.post("/api/v1/races").json()["id"]
    bob.post(f"/api/v1/races/{race}/join")
    start = {
        "attempt": ann.start_daily,
        "practice": lambda: ann.start_practice(seed=SEED),
        "race": lambda: ann.post(f"/api/v1/races/{race}/start"),
    }[kind]

    def stall(execute, statement, *args):
        if statement.startswith("SAVEPOINT"):
            clock.advance(seconds=8)
        return execute(statement, *args)

    with connection.execute_wrapper(stall):
        start()
    assert ann.player.games.get().elapsed_ms(clock.now) == 0


async def test_from_the_start_button_the_clock_waits_for_the_first_card(
    dial, ann, bob, daily, clock
):
    game_id = (await call(submit, ann, "/daily/start")).url.rpartition("/")[2]
    clock.advance(seconds=20)
    files = await call(lambda: dict(exports.files_of(ann.player)))
    assert files[f"games/{game_id}.txt"].count("??") == 52
    await call(bob.win_daily)
    await dial(game_id, bob)
    clock.advance(seconds=20)
    line = await dial(game_id, ann)
    assert line.first["elapsed_ms"] == 0
    clock.advance(seconds=3)
    assert (await dial(game_id, ann)).first["elapsed_ms"] == 3000
    assert (await line.move(1, WIN[0]))["elapsed_ms"] == 3000


@pytest.mark.parametrize("meanwhile", ["stays", "leaves", "stays on another machine"])
async def test_a_step_back_shortens_no_game(dial, ann, daily, clock, monkeypatch, meanwhile):
    game_id = await call(ann.start_daily)
    if "another" in meanwhile:
        monkeypatch.setattr(clocks, "BOOT", "another")
    line = None if meanwhile == "leaves" else await dial(game_id, ann)
    clock.advance(seconds=300)
    clock.step(seconds=-180)
    await (line or await dial(game_id, ann)).play(WIN)
    assert (await call(Game.objects.get)).time_ms == 300_000


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("America/Los_Angeles", "Pacific/Auckland"),
        ("Pacific/Pago_Pago", "Pacific/Kiritimati"),
        ("Pacific/Kiritimati", "Pacific/Pago_Pago"),
        ("UTC", "Asia/Tokyo"),
    ],
)
def test_a_change_of_zone_keeps_the_streak_of_whoever_plays_daily(ann, clock, settings, old, new):
    ann.start_practice(seed=SEED)
    settings.TIME_ZONE = old
    for number in range(6):
        daily = dailies._open_at(clock.now) or deal_today()
        if not dailies.attempt_of(ann.player, daily):
            add_win(daily, 1000, ann.player)
        if number == 2:
            settings.TIME_ZONE = new
            assert streaks(ann.player, clock.now).won_today
        for _ in range(24):
            clock.advance(hours=1)
            dailies._open_at(clock.now) or deal_today()
            wins = ann.player.games.filter(kind=Kind.ATTEMPT).count()
            assert streaks(ann.player, clock.now).current == wins
    assert streaks(ann.player, clock.now + dt.timedelta(days=1)).current == 0
