"""Results without the play, for tests of boards."""

import datetime as dt

from django.utils import timezone

from accounts.guests import new_guest
from games.engine import deal_of
from games.kinds import SPRINT_LIMIT, Kind
from games.models import Game
from tests.support.cases import SEED
from tests.support.fixtures import NOON
from tests.support.visitors import deal_today


def day(offset=0):
    """The daily so many days after Wednesday 2027-01-06."""
    return deal_today(now=NOON + dt.timedelta(days=offset))


def add_win(daily, time_ms, player=None, **columns):
    fields = {"kind": Kind.ATTEMPT, "moves": 55, "undos": 0, "started_at": daily.opens_at} | columns
    return Game.objects.create(
        player=player or new_guest(),
        daily=daily,
        rules=daily.rules,
        cards=daily.cards,
        expires_at=daily.contested_until,
        outcome="won",
        time_ms=time_ms,
        **fields,
    )


def add_sprint(player, time_ms, ago=dt.timedelta(), rules="classic", **columns):
    """One that has just been won, as far as the boards know."""
    started_at = timezone.now() - ago
    fields = {"outcome": "won", "moves": 55, "undos": 0, "is_pending": True} | columns
    return Game.objects.create(
        kind=Kind.SPRINT,
        player=player,
        rules=rules,
        seed=SEED,
        cards=" ".join(deal_of(SEED)),
        started_at=started_at,
        expires_at=started_at + SPRINT_LIMIT,
        time_ms=time_ms,
        **fields,
    )
