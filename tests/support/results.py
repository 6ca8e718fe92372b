"""Results without the play, for tests of boards."""

import datetime as dt
from itertools import accumulate

from django.utils import timezone

from accounts.guests import new_guest
from games.engine import deal_of
from games.kinds import SPRINT_LIMIT, Kind
from games.models import Game, Move
from tests.support.cases import SEED, WIN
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


def timed(moves, waits=None):
    """A second for each entry, but for the seconds that `waits` gives by index."""
    times = accumulate(1000 * (waits or {}).get(at, 1) for at in range(len(moves)))
    return list(zip(moves, times, strict=True))


def played_win(daily, player=None, moves=WIN, waits=None, **columns):
    """A win that has its log."""
    log = timed(moves, waits)
    game = add_win(daily, log[-1][1], player, **columns)
    Move.objects.bulk_create(
        Move(game=game, seq=seq, move=move, elapsed_ms=ms) for seq, (move, ms) in enumerate(log, 1)
    )
    return game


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
