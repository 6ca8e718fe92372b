"""The servers that the socket benchmarks load. They read /proc, and so need Linux."""

import json
import os
import resource
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from tests.support.processes import ROOT, Postgres, Redis, Site, clean_environment
from tests.support.remote import Remote

DATABASES = ("PostgreSQL", "SQLite")
History = tuple[int, int, int]
"""The players, days and idle guests with which `old_site` fills a site."""

_SEAT = """
import json
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.conf import settings
from django.db import transaction
from accounts.guests import new_guest
from games.actions.practice import start_practice
from games.engine import RULE_SETS, Record
from tests.support.cases import SEED
record, seats = Record.seeded(RULE_SETS["classic"], SEED), []
with transaction.atomic():
    for _ in range({count}):
        player, session = new_guest(), SessionStore()
        session[auth.SESSION_KEY] = str(player.pk)
        session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
        session.create()
        game = start_practice(player, record)
        seats.append((game.public_id, session.session_key))
print(json.dumps(seats))
"""


class _Stock(Site):
    def launch(self) -> None:
        port, application = str(self.port), "benchmarks.baselines:application"
        environment = clean_environment(**self.settings, PYTHONPATH=ROOT)
        environment["DJANGO_SETTINGS_MODULE"] = "config.settings"
        log = ["--access-log", os.devnull]
        self._spawn(
            [sys.executable, "-m", "daphne", *log, "-p", port, application], env=environment
        )

    def _is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Rig:
    """The product, and the servers to compare it with, which start when first asked for."""

    def __init__(
        self, running: ExitStack, database: str, history: History | None, **settings: str
    ) -> None:
        self._running, settings = running, {"RATE_LIMITS": "off"} | settings
        if database == "PostgreSQL":
            postgres = running.enter_context(Postgres(durable=True)).start()
            settings["DATABASE_URL"] = postgres.new_database()
            settings["REDIS_URL"] = running.enter_context(Redis()).start().url
        self.product: Site = running.enter_context(Site(**settings))
        if history:
            fill = f"from benchmarks.old_site import fill; fill{history}"
            self.made = json.loads(self.product.python(fill, patience_s=None))
        self.product.deal_today().start()

    def visitor(self, name: str) -> Remote:
        """One of the history's players."""
        visitor = Remote(self.product)
        visitor.cookies["sessionid"] = self.made["sessions"][name]
        return visitor

    @cached_property
    def plain(self) -> Site:
        site: Site = self._running.enter_context(_Stock(**self.product.settings)).start()
        return site

    def server(self, kind: str) -> Site:
        return self.product if kind == "games" else self.plain

    def seats(self, count: int) -> list[tuple[str, str]]:
        """New games, each with the session of its own player."""
        seats = self.product.python(_SEAT.format(count=count))
        return [tuple(seat) for seat in json.loads(seats)]


@contextmanager
def rig(database: str, history: History | None = None, **settings: str) -> Iterator[Rig]:
    """Servers on this kind of database, with durable commits."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with ExitStack() as running:
        yield Rig(running, database, history, **settings)


def _proc(site: Site, name: str) -> str:
    assert site.process
    return Path(f"/proc/{site.process.pid}/{name}").read_text()


def cpu_us(site: Site) -> float:
    """The server's user and system CPU time in microseconds, across all threads."""
    assert site.process
    # Linux's clock for the CPU time of another process, which /proc gives only in steps of 10 ms.
    return time.clock_gettime((~site.process.pid << 3) | 2) * 1e6


def resident_kb(site: Site) -> float:
    return int(_proc(site, "statm").split()[1]) * resource.getpagesize() / 1000


def peak_mb(site: Site) -> float:
    return int(_proc(site, "status").partition("VmHWM:")[2].split()[0]) / 1000


def report(what: str, figure: str, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'} {what}: {figure}", flush=True)
    return met
