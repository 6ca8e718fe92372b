import asyncio

import pytest

from accounts.models import Player
from games.live import feeds
from games.live.hub import BOARDS, Hub
from games.live.runtime import singleton
from leaderboards.daily import ranks
from tests.support.cases import WIN, own_win
from tests.support.results import add_win
from tests.support.sockets import call
from tests.support.visitors import Visitor, store_moves

BOARD = "/api/v1/leaderboards/daily/2027-01-06"
SOCKET = "/ws/leaderboards/daily/2027-01-06"


def test_equal_times_share_a_rank_across_pages(ann, daily, monkeypatch):
    monkeypatch.setattr(ranks, "PAGE_SIZE", 2)
    for pace in (3000, 2000, 1000, 2000):
        Visitor().win_daily(pace)
    mine = ann.win_daily(4000)
    pages = [ann.get(BOARD, page=page).json() for page in (1, 2, 3, 10**30)]
    assert [[entry["rank"] for entry in page["entries"]] for page in pages] == [
        [1, 2],
        [2, 4],
        [5],
        [],
    ]
    assert (pages[0]["total"], pages[0]["pages"]) == (5, 3)
    me = {"rank": 5, "name": ann.player.name, "time_ms": 220_000, "moves": 55, "game": mine}
    assert me.items() <= pages[0]["me"].items()


def test_only_ranked_wins_are_on_the_board(ann, bob, daily):
    store_moves(ann.start_daily(), ["resign"])
    store_moves(ann.start_practice(seed=daily.seed), WIN)
    bob.start_daily()
    board = ann.get(BOARD).json()
    assert (board["entries"], board["total"], board["me"]) == ([], 0, None)


@pytest.mark.parametrize(
    ("address", "status"),
    [("2027-01-07", 404), ("2020-01-01", 404), ("2027-02-30", 422), ("2027-01-06?page=0", 422)],
)
def test_a_wrong_day_or_page_is_refused(ann, daily, address, status):
    response = ann.client.get(f"/api/v1/leaderboards/daily/{address}")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


async def test_a_win_reaches_the_boards_watchers(dial, ann, daily, monkeypatch):
    monkeypatch.setattr(feeds, "RECHECK_S", 3600)
    watchers = [await dial(SOCKET), await dial(SOCKET)]
    assert [watcher.first["total"] for watcher in watchers] == [0, 0]
    game_id = await call(ann.start_daily)
    await (await dial(game_id, ann)).play(WIN)
    for watcher in watchers:
        update = await watcher.hear()
        assert (update["type"], update["entries"][0]["game"]) == ("leaderboard", game_id)
        assert "me" not in update


async def test_a_win_whose_news_was_lost_still_arrives(dial, ann, daily, monkeypatch):
    monkeypatch.setattr(feeds, "RECHECK_S", 0.01)
    watcher = await dial(SOCKET)
    await call(ann.win_daily)
    assert (await watcher.hear())["total"] == 1


async def test_a_day_to_come_has_no_board(dial, daily):
    assert (await dial("/ws/leaderboards/daily/2027-01-07")).first["code"] == "not_found"


def test_the_rows_around_anyone_are_a_slice_of_the_board(daily):
    games = [add_win(daily, time_ms) for time_ms in (5, 3, 3, 3, 3, 1, 5, 8, 8)]
    whole = ranks.board(daily).entries
    for game in games:
        at = [entry.game for entry in whole].index(game.public_id)
        viewed = ranks.viewed_board(daily, game.player)
        assert (viewed.me, viewed.around) == (whole[at], whole[max(0, at - 2) : at + 3])
    assert [ranks.viewed_board(daily, games[at].player).percentile for at in (5, 0)] == [100, 37]


def test_filters_rank_within_themselves_and_shape_the_histogram(ann, daily):
    add_win(daily, 61_000)
    add_win(daily, 62_000, Player.objects.create(name="Member", is_guest=False), undos=1)
    members = ann.get(BOARD, members=1).json()
    assert [(entry["rank"], entry["name"]) for entry in members["entries"]] == [(1, "Member")]
    assert ann.get(BOARD, no_undo=1).json()["total"] == 1
    assert ann.get(BOARD, no_undo=1, members=1).json()["total"] == 0
    assert ann.get(f"{BOARD}/histogram").json() == {"width_ms": 5000, "counts": [0] * 12 + [2]}


def test_a_win_that_is_too_fast_is_held_and_its_player_told(ann, bob, daily, settings):
    settings.MIN_MS_PER_MOVE, settings.UNPROVEN_MS_PER_MOVE = 250, 0
    ann.win_daily(249), store_moves(bob.start_daily(), own_win(1), 250)
    board = ann.get(BOARD).json()
    assert (board["held"], board["me"], board["total"]) == (True, None, 1)
    assert bob.get(BOARD).json()["held"] is False


async def test_a_burst_of_wins_makes_one_update_an_interval(dial, daily, monkeypatch):
    interval = asyncio.Semaphore(0)
    monkeypatch.setattr(feeds, "_rest", lambda _: interval.acquire())
    watcher = await dial(SOCKET)
    for time_ms in range(20):
        await call(add_win, daily, time_ms)
        singleton(Hub).publish(BOARDS, daily.pk)
    interval.release()
    assert (watcher.first["total"], (await watcher.hear())["total"]) == (0, 20)
