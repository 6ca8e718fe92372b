"""Each fault strikes a playing `Crowd`, which then checks that it lost nothing."""

import os
import re
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.faults.crowd import Crowd
from tests.faults.deaf import Deaf
from tests.support.cases import SEED, WIN
from tests.support.processes import Site, wait_until
from tests.support.remote import Remote

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")

IDLE_S = 65


def board_path(site):
    return f"/ws/leaderboards/daily/{Remote(site).get('/api/v1/daily').json()['date']}"


def test_a_server_is_killed(cluster):
    one, other = cluster.sites
    with Crowd(one, other) as crowd:
        crowd.advance()
        one.kill()
        crowd.advance()
        assert {player.remote.site for player in crowd.players} == {other}
        one.start()


def test_a_worker_is_killed_and_replaced(cluster):
    site = cluster.sites[0]
    with Crowd(site) as crowd:
        for worker in site.descendants(b"--workers"):
            crowd.advance()
            os.kill(worker, signal.SIGKILL)
        crowd.advance()
        wait_until(lambda: len(site.descendants(b"--workers")) == 2, "a new worker")
    assert worker not in site.descendants()


def test_a_rolling_restart_sends_clients_away_at_different_times(cluster):
    with Crowd(*cluster.sites) as crowd:
        for site in cluster.sites:
            visitor = Remote(site)
            paths = [board_path(site), *(f"/ws/games/{game}" for game in crowd.games)]
            with ExitStack() as held:
                sockets = [held.enter_context(visitor.socket(path)) for path in paths]
                for socket in sockets:
                    assert socket.receive()["type"] in ("leaderboard", "state")
                crowd.advance()
                said_before = len(site.output)
                assert site.stop() == 0
                assert "Stopping with unacknowledged moves" not in site.output[said_before:]
                assert len({socket.receive("reconnect")["after_ms"] for socket in sockets}) > 1
                for socket in sockets:
                    with pytest.raises(ConnectionClosed) as closed:
                        socket.receive()
                    assert closed.value.rcvd.code == 4503
            site.start()
        crowd.advance()
    assert not any(player.errors["unavailable"] for player in crowd.players)


def test_postgresql_crashes_and_comes_back(cluster):
    with Crowd(*cluster.sites) as crowd:
        crowd.advance()
        cluster.postgres.crash()
        crowd.until_refused()
        for site in cluster.sites:
            assert Remote(site).get("/healthz").status_code == 503
        cluster.postgres.start()
        crowd.advance()


def follow(watcher, player):
    """Read a watcher's socket, sending nothing, until it has shown all that the player has seen."""
    socket, log = watcher
    seen = list(player.log)
    while len(log) < len(seen):
        moved = socket.receive("moved")
        log.append(moved["move"])
        assert moved["seq"] == len(log)
    assert log[: len(seen)] == seen


def wait_for_watchers(socket, count):
    """The count of another server's watchers comes only through Redis."""
    while socket.receive("watchers")["count"] != count:
        pass


def test_watchers_and_boards_catch_up_without_redis_and_when_it_is_back(cluster):
    one, other = cluster.sites
    with ExitStack() as sockets:
        board = sockets.enter_context(Remote(other).socket(board_path(other)))
        total = board.receive("leaderboard")["total"]
        with Crowd(one) as crowd:
            watchers = {}
            for player in crowd.players:
                socket = sockets.enter_context(Remote(other).socket(f"/ws/games/{player.game}"))
                assert socket.receive("state")["log"] == []
                watchers[player] = socket, []
            crowd.advance()
            for wins, change in enumerate((cluster.redis.kill, cluster.redis.start), total + 1):
                change()
                crowd.advance()
                winner = Remote(one)
                winner.play(winner.start_daily(), WIN)
                for player, watcher in watchers.items():
                    follow(watcher, player)
                while board.receive("leaderboard")["total"] != wins:
                    pass
            with Remote(one).socket(f"/ws/games/{crowd.players[0].game}?watchers=1") as socket:
                wait_for_watchers(socket, 2)
        for player, watcher in watchers.items():
            follow(watcher, player)
            assert not player.close_codes


def assert_nothing_is_acknowledged(crowd):
    crowd.until_refused()
    acknowledged = crowd.count_acknowledged()
    crowd.until_refused()
    crowd.until_refused()
    assert crowd.count_acknowledged() == acknowledged


def test_sqlite_cannot_write_its_file():
    with Site(RATE_LIMITS="off") as site, Crowd(site.deal_today().start()) as crowd:
        crowd.advance()
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        assert_nothing_is_acknowledged(crowd)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)
        crowd.advance()


def test_postgresql_reports_a_full_disk_as_it_commits(cluster):
    url = cluster.sites[0].settings["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as database, Crowd(*cluster.sites) as crowd:
        crowd.advance()
        database.execute(
            "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE CONSTRAINT TRIGGER full_disk AFTER INSERT ON games_move INITIALLY DEFERRED"
            " FOR EACH ROW EXECUTE FUNCTION full_disk()"
        )
        try:
            assert_nothing_is_acknowledged(crowd)
        finally:
            database.execute("DROP FUNCTION full_disk CASCADE")
        crowd.advance()


def test_two_servers_write_to_one_game(cluster):
    with Crowd(*cluster.sites, rivals=True) as crowd:
        crowd.advance()
        # Without news, each server believes for seconds that the next number is free.
        cluster.redis.kill()
        crowd.advance()
        crowd.until(
            lambda player: any(each.errors["out_of_step"] for each in crowd.games[player.game]),
            "a clash in every game",
        )
        cluster.redis.start()
    for first, second in crowd.games.values():
        assert first.log == second.log


def resident_mb(site):
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in site.descendants(b"--workers"))
    return sum(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) for status in statuses) / 1024


def test_a_client_that_never_reads_is_dropped_and_its_game_goes_on(cluster):
    site = cluster.sites[0]
    owner = Remote(site)
    game = owner.start_practice(record=f"Seed: {SEED}\nMoves: {f'{WIN[0]} restart ' * 900}")
    with Crowd(site) as crowd, ExitStack() as held:
        crowd.advance()
        before = resident_mb(site)
        for move in WIN[:6]:
            deaf = held.enter_context(Deaf(owner, f"/ws/games/{game}"))
            # Each is answered with a state of 55 KB, so the six clients ask for 130 MB.
            deaf.send({"type": "move", "seq": 1, "move": "undo"}, times=400)
            owner.play(game, [move])
            wait_until(deaf.is_dropped, "the client to be dropped")
        assert resident_mb(site) - before < 50
        crowd.advance()
    assert not any(player.close_codes for player in crowd.players)
    assert owner.play(game, WIN[6:])[-1]["status"] == "won"


def test_a_solver_process_dies(cluster):
    site = cluster.sites[0]
    asker = Remote(site)

    def hint():
        return asker.post(f"/api/v1/games/{asker.start_practice(seed=SEED)}/hint")

    def kill(solver):
        os.kill(solver, signal.SIGKILL)
        wait_until(lambda: not Path(f"/proc/{solver}").exists(), "the server to notice")

    with Crowd(site) as crowd, ThreadPoolExecutor(1) as thread:
        assert hint().json()["verdict"] == "winnable"
        crowd.advance()
        kill(wait_until(lambda: site.descendants(b"spawn_main"), "a solver")[0])
        assert hint().json()["verdict"] == "winnable"

        solver = wait_until(lambda: site.descendants(b"spawn_main"), "a new solver")[0]
        os.kill(solver, signal.SIGSTOP)
        try:
            asked = thread.submit(hint)
            crowd.advance()
        finally:
            kill(solver)
        # Another solver may have taken the question.
        answer = asked.result().json()
        assert answer.get("code") == "busy" or answer["verdict"] == "winnable"
        assert hint().json()["verdict"] == "winnable"


def test_sockets_still_play_after_a_minute_of_silence(idlers):
    """Last, so that the other tests have used up the minute."""
    time.sleep(max(0, idlers.since + IDLE_S - time.monotonic()))
    wait_until(idlers.deaf.is_dropped, "the client that answers no ping to be dropped")
    with Remote(idlers.sites[1]).socket(idlers.path):
        wait_for_watchers(idlers.sockets[0], 1)
    for seq, move in enumerate(WIN, start=1):
        idlers.sockets[seq % 2].send({"type": "move", "seq": seq, "move": move})
        here, there = (socket.receive("moved") for socket in idlers.sockets)
        assert (here["seq"], here["move"]) == (seq, move)
        assert here == there
    assert here["status"] == "won"
