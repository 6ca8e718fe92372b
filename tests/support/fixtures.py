"""Fixtures for tests that run the product in this process."""

import datetime as dt
import re
import uuid
from functools import cache

import pytest
from django.utils import timezone

from config import api, errors
from games import clocks
from games.actions import deals
from games.live import runtime
from leaderboards.screening import near_lines
from tests.support.cases import SEED
from tests.support.sockets import PATIENCE_S, Line
from tests.support.visitors import Visitor, deal_today

NOON = dt.datetime(2027, 1, 6, 12, tzinfo=dt.UTC)


class Clock:
    now = NOON
    _stepped = dt.timedelta()

    def advance(self, **delta):
        self.now += dt.timedelta(**delta)

    def step(self, **delta):
        """The system's clock is set, and no time passes."""
        self.now += dt.timedelta(**delta)
        self._stepped += dt.timedelta(**delta)

    @property
    def steady_ms(self):
        return (self.now - self._stepped - NOON) // dt.timedelta(milliseconds=1)


@pytest.fixture
def clock(monkeypatch):
    """Stands still at noon on Wednesday 2027-01-06 until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    monkeypatch.setattr(clocks, "steady_ms", lambda: clock.steady_ms)
    return clock


@pytest.fixture(autouse=True)
def quick_deals(request, monkeypatch):
    """A daily is of any difficulty and a sprint is `SEED`, unless a test wants `rated_dailies`."""
    if "rated_dailies" not in request.fixturenames:
        monkeypatch.setattr(deals, "sprint_seed", lambda _: SEED)
        monkeypatch.setattr(
            deals, "daily_seed", lambda rules, _: deals.winnable_seed(rules, deals.SECRET_SEED)
        )


@pytest.fixture
def known_deal(monkeypatch):
    """Every winnable deal is `SEED`, so that `WIN` wins it."""
    monkeypatch.setattr(deals, "winnable_seed", lambda *_: SEED)


@pytest.fixture(autouse=True)
def fresh_state(settings):
    """Each test has counters and caches of its own, also where the run shares one Redis."""
    near_lines.days.clear()
    settings.REDIS_PREFIX = uuid.uuid4().hex


@cache
def _api_paths():
    return api.api.get_openapi_schema()["paths"]


@pytest.fixture(autouse=True)
def only_declared_errors(monkeypatch):
    """Whatever error a test draws from an API route must be in that route's schema."""
    given = set()

    def respond(request, refusal):
        path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", f"/{request.resolver_match.route}")
        given.add((request.method.lower(), path, refusal.status))
        return errors.respond(request, refusal)

    monkeypatch.setattr(api, "respond", respond)
    yield
    for method, path, status in given:
        declared = _api_paths()[path][method]["responses"]
        assert status in declared, f"{method.upper()} {path} needs {status} in its @refuses."


@pytest.fixture
def rated_dailies():
    """Dailies and sprints are dealt as the product deals them, which takes a second or so."""


@pytest.fixture
def daily(db, clock):
    return deal_today()


@pytest.fixture
def ann(db, clock):
    return Visitor()


@pytest.fixture
def bob(db, clock):
    return Visitor()


@pytest.fixture
async def dial(transactional_db):
    """Open a socket: `await dial(path, visitor)`. Its first message is `.first`."""
    lines = []

    async def dial(path, visitor=None, make_line=Line):
        line = make_line(path if path.startswith("/") else f"/ws/games/{path}", visitor)
        lines.append(line)
        assert (await line.connect(PATIENCE_S))[0]
        line.first = await line.hear()
        return line

    yield dial
    for line in lines:
        if not line.future.done():
            await line.disconnect(timeout=PATIENCE_S)
    await runtime.shut_down()
