from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.actions.dailies import today
from tests.support.visitors import deal_today


class Clock:
    now = datetime(2027, 3, 10, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The server's time, which a test moves by setting `clock.now`."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def daily(db, clock):
    deal_today(now=clock.now)
    return today(clock.now)
