"""What a token may do on a socket, and what becomes of the games that it touches."""

import re
import subprocess
import sys

import pytest

from accounts import signals
from accounts.models import Player, Token
from config.upkeep import verification
from games.actions.entries import Append, append_all
from games.live import logins
from games.models import Game
from leaderboards import settling
from leaderboards.ladder.averages import LIMIT_MS
from tests.accounts.members import OTHER_PASSWORD, PASSWORD, refusal, send, sign_up
from tests.support.cases import SEED, WIN
from tests.support.processes import ROOT, clean_environment
from tests.support.remote import Remote
from tests.support.sockets import call
from tests.support.tokens import Program, make_token
from tests.support.visitors import store_moves


@pytest.fixture
def bot(ann):
    return Program.of(sign_up(ann))


@pytest.fixture
def ring(dial):
    """As `dial`, for a program."""
    return lambda program, path, visitor=None: dial(path, visitor, program.line)


def take_over(game_id):
    """A token makes the first move, and the rest come from a browser on another server."""
    game = Game.objects.get(public_id=game_id)
    assert append_all([Append(game.pk, 1, WIN[0], 1000, labels=True)])
    return store_moves(game_id, WIN[1:])


def assert_counts_for_nothing(ann, game_id, daily):
    def read(path):
        return ann.get(f"/api/v1/{path}").json()

    assert read(f"leaderboards/daily/{daily.date}")["total"] == 0
    assert read("leaderboards/standings/all")["total"] == 0
    profile = read("players/Ann")
    assert (profile["streaks"]["best"], profile["rule_sets"]) == (0, [])
    [past] = read("players/Ann/games")["games"]
    assert (past["status"], past["program"], past["ranked"]) == ("won", True, False)
    assert "by a program" in ann.get("/players/Ann").text
    result = read(f"results/{game_id}")
    assert (result["program"], result["rank"], result["held"]) == (True, None, False)
    assert result["text"].startswith("My program won")
    assert ann.start_daily() == game_id


def test_an_attempt_that_a_token_starts_is_on_no_board(ann, bob, bot, daily):
    game_id = store_moves(bot.start("daily/game"), WIN, ms_per_move=1)
    assert_counts_for_nothing(ann, game_id, daily)
    Player.objects.filter(pk=sign_up(bob, "Bob").player.pk).update(is_staff=True)
    assert bob.get("/api/v1/moderation/queue").text.count(game_id) == 0
    approval = bob.post("/api/v1/moderation/decisions", {"game": game_id, "action": "approve"})
    assert refusal(approval) == (409, "not_ranked")
    banned = bob.post("/api/v1/moderation/decisions", {"player": "Ann", "action": "ban"}).json()
    assert bob.post(f"/api/v1/moderation/decisions/{banned['id']}/reverse").status_code == 200
    assert_counts_for_nothing(ann, game_id, daily)


async def test_one_move_labels_a_browsers_attempt_and_looking_does_not(dial, ring, ann, bot, daily):
    game_id = await call(ann.start_daily)
    browser, line = await dial(game_id, ann), await ring(bot, game_id)
    assert (line.first["role"], line.first["program"]) == ("player", False)
    assert (await line.move(1, "nonsense"))["type"] == "error"
    assert not (await call(Game.objects.get)).by_program
    assert (await line.move(1, WIN[0]))["type"] == "moved"
    assert (await call(Game.objects.get)).by_program
    await browser.hear()
    assert (await browser.play(WIN[1:], first=2))[-1]["status"] == "won"
    await call(assert_counts_for_nothing, ann, game_id, daily)


def test_the_label_holds_where_the_last_move_does_not_know_of_it(ann, bot, daily):
    assert_counts_for_nothing(ann, take_over(ann.start_daily()), daily)


def test_a_move_that_loses_its_number_labels_nothing(ann, daily):
    game = Game.objects.get(public_id=store_moves(ann.start_daily(), WIN[:1]))
    assert not append_all([Append(game.pk, 1, WIN[0], 1000, labels=True)])
    assert not Game.objects.get().by_program


def test_a_token_neither_helps_an_average_nor_drops_a_sprint_from_it(ann, bot, daily, clock):
    def average():
        clock.advance(minutes=1)
        return ann.get("/api/v1/leaderboards/ladder").json()["me"]["average_ms"]

    for _ in range(5):
        ann.win_sprint(2000)
    before = average()
    for _ in range(2):
        store_moves(bot.start("sprint"), WIN)
    assert average() == before
    take_over(ann.start_sprint()), take_over(ann.start_sprint())
    assert average() == round((4 * before + LIMIT_MS) / 5)
    assert not ann.get(f"/api/v1/results/{ann.win_daily(1000)}").json()["proven"]
    settling.catch_up(clock.now)
    assert list(verification.faults_of_sums(clock.now)) == []


def test_whatever_a_token_starts_is_labelled_and_nothing_after_it(ann, bot, daily):
    practice = store_moves(bot.start("games", seed=SEED), WIN)
    bot.start("daily/gentle"), bot.start(f"games/{practice}/ghost")
    played = {"key": "a" * 32, "rules": "classic", "seed": SEED, "started_at": "2027-01-06T11:00Z"}
    ann.post("/api/v1/offline/games", played | {"moves": WIN[0], "elapsed_ms": "5"})
    assert Game.objects.filter(by_program=False).count() == 1
    bot.start("offline/games", **played, moves=" ".join(WIN[:2]), elapsed_ms="5 9")
    assert list(Game.objects.values_list("by_program", flat=True)) == [True] * 4


async def test_a_race_labels_only_the_racer_whose_token_moves(ring, ann, bob, bot, clock):
    race = await call(bot.start, "races")
    await call(bob.post, f"/api/v1/races/{race}/join")
    await call(bot.start, f"races/{race}/start")
    clock.advance(seconds=15)
    line = await ring(bot, (await call(bot.get, f"races/{race}")).json()["game"])
    assert (await line.move(1, "resign"))["status"] == "resigned"
    racers = (await call(bob.get, f"/api/v1/races/{race}")).json()["racers"]
    assert [racer["program"] for racer in racers] == [True, False]


async def test_a_reader_makes_no_move_starts_no_clock_and_sees_no_spoiler(
    ring, ann, bob, bot, daily
):
    reader, game_id = await call(Program.of, ann, "read"), await call(ann.start_daily)
    line = await ring(reader, game_id)
    assert (await line.move(1, WIN[0]))["code"] == "not_yours"
    assert await line.is_quiet()
    assert await call((await call(Game.objects.get)).entries) == []
    await call(Game.objects.update, clock_waits=True)
    assert (await ring(reader, game_id)).first["code"] == "not_started"
    assert (await call(Game.objects.get)).clock_waits
    won = await call(bob.win_daily)
    assert (await ring(reader, won, bob)).first["code"] == "spoiler"
    assert refusal(await call(reader.get, f"games/{won}/replay")) == (403, "spoiler")


async def test_a_bearers_socket_never_falls_back_to_a_cookie(ring, ann):
    game_id = await call(ann.start_practice, seed=SEED)
    for path in (game_id, "/ws/leaderboards/ladder"):
        line = await ring(Program("fw_0"), path, ann)
        assert (line.first["code"], await line.close_code()) == ("bad_token", 4401)
    assert (await ring(Program("league_x"), game_id, ann)).first["role"] == "watcher"


def ban(ann, _):
    player = ann.player
    Player.objects.update(is_active=False)
    signals.changed.send(Player, player=player)


ENDINGS = {
    "revoked": lambda ann, bot: ann.post(f"/api/v1/account/tokens/{bot.id}/revoke"),
    "changed": lambda ann, _: send(ann, "password", password=PASSWORD, new_password=OTHER_PASSWORD),
    "deleted": lambda ann, _: send(ann, "delete", password=PASSWORD),
    "banned": ban,
}


@pytest.mark.parametrize("ending", ENDINGS)
async def test_a_tokens_sockets_end_with_it(ring, ann, bot, ending):
    league = (await call(ann.post, "/api/v1/leagues", {"name": "Barn"})).json()["id"]
    game_id = await call(bot.start, "games", seed=SEED)
    lines = [await ring(bot, game_id), await ring(bot, "/ws/leaderboards/ladder")]
    assert (await ring(bot, f"/ws/leagues/{league}/ladder")).first["type"] == "ladder"
    await call(ENDINGS[ending], ann, bot)
    assert [await line.close_code() for line in lines] == [4401, 4401]


async def test_that_holds_when_the_news_is_lost_and_spares_other_tokens(
    ring, ann, bot, monkeypatch
):
    monkeypatch.setattr(logins, "SWEEP_S", 0.02)
    game_id, other = await call(bot.start, "games", seed=SEED), await call(Program.of, ann)
    ended, kept = await ring(bot, game_id), await ring(other, game_id)
    await call(Token.objects.filter(public_id=bot.id).delete)
    assert await ended.close_code() == 4401
    assert await kept.is_quiet()


def test_the_manuals_bot_wins_its_game(site):
    manual = (ROOT / "docs" / "developers" / "programs.md").read_text()
    source = re.search(r"^## A bot$.*?^```python\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1]
    member = sign_up(Remote(site), "Bot Keeper")
    secret = make_token(member, "play")["token"]
    done = subprocess.run(
        [sys.executable, "-c", source],
        env=clean_environment() | {"SITE": site.url, "TOKEN": secret, "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.startswith("won "), done.stderr
    [game] = member.get("/api/v1/players/Bot Keeper/games").json()["games"]
    assert (game["status"], game["program"]) == ("won", True)
    assert secret not in site.output
