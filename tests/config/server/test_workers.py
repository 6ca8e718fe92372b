"""`serve --workers`. The fault tests also run on two workers."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.config.server.test_monitoring import Measured
from tests.operations.test_backups import run
from tests.support.cases import WIN
from tests.support.processes import Redis, Site, wait_until
from tests.support.remote import Remote


def test_more_than_one_needs_postgresql_and_redis():
    with Site() as site:
        [line] = run(site, "serve", "--workers", 2, status=1).splitlines()
        assert "SQLite lets one process write at a time" in line
        url = "postgres://127.0.0.1:1/unused"
        assert "Set REDIS_URL" in run(site, "serve", "--workers", 2, status=1, DATABASE_URL=url)


@pytest.fixture
def site(postgres):
    with Redis() as redis:
        storage = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.start().url}
        with Measured(flags=["--workers", 2], **storage) as site:
            site.settings["PUBLIC_URL"] = site.url
            yield site.deal_today().start()


def total(site, name):
    """The sum over the workers, once both have reported."""
    with suppress(httpx.TransportError, KeyError):
        read = site.read()
        return read[f"{name}:1"] + read[f"{name}:2"]


def leaders(site):
    """The workers that hold the lock which the timed jobs need."""
    locks = Path("/proc/locks").read_text().split()
    return [worker for worker in site.descendants(b"--workers") if str(worker) in locks]


@pytest.mark.sqlite_only
def test_one_worker_leads_until_it_dies_and_all_are_watched_and_stopped(site):
    player = Remote(site)
    player.play(player.start_daily(), WIN)
    wait_until(lambda: total(site, "moves_total") == len(WIN), "the moves to be counted")
    assert player.get("/healthz").json() == {"status": "ok", "workers": 2}
    assert "Its 2 workers are sound." in run(site, "doctor")

    [first] = leaders(site)
    os.kill(first, signal.SIGKILL)
    [second] = wait_until(lambda: set(leaders(site)) - {first}, "a new leader")
    wait_until(lambda: total(site, "sockets") == 0, "the metrics to return")

    workers = wait_until(lambda: len(found := site.descendants(b"--workers")) == 2 and found, "two")
    assert second in workers
    with player.socket(f"/ws/games/{player.start_daily()}") as socket:
        socket.receive("state")
        site.stop_signal = signal.SIGINT
        assert site.stop() == 0
        assert socket.receive("reconnect")
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
