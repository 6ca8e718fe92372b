import http.client
import json
import subprocess

import pytest

from core import limits
from games.engine.moves import MAX_ENTRIES
from games.live import message_rate, socket_counts
from games.live.runtime import singleton
from tests.accounts.members import refusal, submit
from tests.support.cases import SEED, WIN
from tests.support.processes import MANAGE, Redis, Site, clean_environment, wait_until
from tests.support.sockets import call
from tests.support.visitors import Visitor

SLOWED = (429, "slow_down")
MOST = 256 * 1024


def test_a_large_body_is_refused_before_it_has_come():
    def answer(path, headers, body=b""):
        line = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)
        line.putrequest("POST", path)
        for header in headers.items():
            line.putheader(*header)
        line.endheaders(body)
        with line.getresponse() as response:
            return response.status, response.read().decode()

    with Site() as site:
        site.deal_today().start()
        status, text = answer("/api/v1/games", {"Content-Length": 10**12})
        assert (status, json.loads(text)["code"]) == (413, "too_large")
        unending = b"%x\r\n" % 10**9 + b"x" * (MOST + 1)
        from_browser = {"Transfer-Encoding": "chunked", "Accept": "application/xhtml+xml"}
        status, text = answer("/play", from_browser, unending)
        assert status == 413
        assert "<html" in text
        assert "64 KB" in text
        assert "32 KB" in answer("/leagues/", {"Content-Length": 32769}, b"x" * 32769)[1]
        # The largest that is allowed gets as far as the CSRF check.
        assert answer("/api/v1/games", {"Content-Length": MOST}, b"x" * MOST)[0] == 403
        assert "Traceback" not in site.output


def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    done = subprocess.run(
        [*MANAGE, "check", "--deploy", "--fail-level=DEBUG"],
        env=clean_environment(DATA_DIR=tmp_path, PUBLIC_URL="https://cards.example"),
        capture_output=True,
        text=True,
    )
    # The two that are silenced ask for HSTS to bind subdomains.
    assert "no issues (2 silenced)" in done.stdout, done.stderr


def test_new_games_and_races_are_counted_by_player(ann, bob, daily, monkeypatch, settings):
    monkeypatch.setitem(limits.RATES, "game", "1/hour")
    monkeypatch.setitem(limits.RATES, "race", "1/hour")
    game = ann.start_practice(seed=SEED)
    assert refusal(ann.post("/api/v1/games", {"seed": SEED})) == SLOWED
    assert submit(ann, f"/games/{game}/again").status_code == 429
    assert ann.start_daily()
    assert bob.start_practice(seed=SEED)
    # Waiting for a rival is one race, however often the waiter calls.
    assert ann.post("/api/v1/pairing").json() == ann.post("/api/v1/pairing").json()
    assert refusal(ann.post("/api/v1/races")) == SLOWED
    settings.RATE_LIMITS = False
    assert ann.start_practice(seed=SEED)
    assert ann.post("/api/v1/races").status_code == 200


def test_solver_calls_are_counted_by_player_and_by_address(ann, bob, monkeypatch):
    monkeypatch.setitem(limits.RATES, "solve", "1/hour")
    monkeypatch.setitem(limits.RATES, "solve_from", "2/hour")
    nearly_won = f"Seed: {SEED}\nMoves: {' '.join(WIN[:-1])}"
    own, other = (f"/api/v1/games/{v.start_practice(record=nearly_won)}" for v in (ann, bob))
    assert ann.post(f"{own}/hint").status_code == 200
    assert refusal(ann.post(f"{own}/hint")) == refusal(ann.get(f"{own}/review")) == SLOWED
    assert bob.post(f"{other}/hint").status_code == 200
    assert refusal(Visitor().post("/api/v1/games", {"difficulty": "hard"})) == SLOWED
    assert refusal(Visitor().post("/api/v1/ghost")) == SLOWED
    assert submit(Visitor(), "/ghost").status_code == 429
    assert submit(Visitor(), "/play", rules="classic", difficulty="hard").status_code == 429


async def test_a_whole_log_gets_through_in_one_burst(dial, ann, monkeypatch):
    monkeypatch.setattr(message_rate, "PER_SECOND", 0)
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    log = [WIN[0], "undo"] * (MAX_ENTRIES // 2) + ["resign"]
    assert {answer["type"] for answer in await line.play(log)} == {"moved"}


async def test_an_address_has_only_so_many_sockets(dial, ann, monkeypatch, settings):
    monkeypatch.setattr(socket_counts, "MAX_SOCKETS", 2)
    game = await call(ann.start_practice, seed=SEED)
    first, second, third = [await dial(game, ann) for _ in range(3)]
    assert first.first["type"] == second.first["type"] == "state"
    assert (third.first["code"], await third.close_code()) == ("slow_down", 4429)
    await third.disconnect(timeout=30)
    await first.disconnect(timeout=30)
    assert [(await dial(game, ann)).first["type"] for _ in range(2)] == ["state", "error"]
    settings.RATE_LIMITS = False
    assert (await dial(game, ann)).first["type"] == "state"


@pytest.fixture
def redis(settings, monkeypatch):
    # The rates keep their connection for the whole run, so they must not get this one.
    limits._counters()
    monkeypatch.setattr(limits, "_REDIS_PATIENCE_S", 30)
    monkeypatch.setattr(socket_counts, "_FORGET_MS", 10**7)
    with Redis() as server:
        settings.REDIS_URL = server.start().url
        yield server


def test_servers_add_up_their_sockets_and_forget_a_dead_ones(redis, monkeypatch):
    one, two, three = (socket_counts.Exchange(limits.redis()) for _ in range(3))
    assert one.swap({"school": 30}) == {}
    assert two.swap({"school": 12, "office": 10}) == {"school": 30}
    assert three.swap({}) == {"school": 42, "office": 10}
    with monkeypatch.context() as soon:
        soon.setattr(socket_counts, "_FORGET_MS", 1)
        two.swap({"school": 12})
    wait_until(lambda: three.swap({}) == {"school": 30}, "a silent server to be forgotten")
    redis.stop()
    assert three.swap({}) == {}


async def test_sockets_on_another_server_count(redis, dial, ann, monkeypatch):
    monkeypatch.setattr(socket_counts, "SHARE_S", 0.01)
    monkeypatch.setattr(socket_counts, "_WORTH_SHARING", 1)
    game, other = await call(ann.start_practice, seed=SEED), socket_counts.Exchange(limits.redis())
    await dial(game, ann)
    (address,) = await call(wait_until, lambda: other.swap({}), "this server's count")
    other.swap({address: socket_counts.MAX_SOCKETS})
    here = singleton(socket_counts.SocketCounts)
    await call(wait_until, lambda: here._elsewhere, "the other server's count")
    assert (await dial(game, ann)).first["code"] == "slow_down"
