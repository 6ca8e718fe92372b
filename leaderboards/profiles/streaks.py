"""Days in a row on which a player won either of the day's deals, ranked or in practice."""

import datetime as dt
from itertools import pairwise

from django.db.models import F
from django.db.models.functions import Coalesce
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import current_day
from games.kinds import Kind
from games.models import DailyDeal, Game

MENDING = dt.timedelta(days=7)
"""How long after a day closes a win of its deal still counts towards the streak."""

_SHORTEST_DAY = dt.timedelta(hours=23)
_LONGEST_OUTAGE_MS = 18 * 60 * 60 * 1000


class Streaks(BaseModel):
    current: int
    """The current streak. Not having won today yet doesn't break it."""
    best: int
    won_today: bool


def streaks(player: Player | None, now: dt.datetime) -> Streaks:
    if player is None:
        return Streaks(current=0, best=0, won_today=False)
    today, _ = current_day(now)
    won = days_won(player)
    length = best = 0
    for day in sorted({*won, *_days_to_win(won, today)}):
        length = length + 1 if day in won else 0
        best = max(best, length)
    return Streaks(current=length, best=best, won_today=today in won)


def missed_day(player: Player, today: dt.date, now: dt.datetime) -> dt.date | None:
    """The earliest day that broke a streak and can still be won to repair it."""
    won = days_won(player)
    to_win = _days_to_win(won, today)
    for before, day in pairwise(sorted({*won, *to_win})):
        if before in won and day not in won and now < to_win[day] + MENDING:
            return day
    return None


def _days_to_win(won: set[dt.date], today: dt.date) -> dict[dt.date, dt.datetime]:
    """The days since the first win that break a streak if missed, and when each closed.

    Left out are days that were never dealt, that an outage took nearly all of, or that a change of
    TIME_ZONE cut short.
    """
    if not won or len(won - {today}) >= (today - min(won)).days:
        return {}
    days = DailyDeal.objects.filter(
        date__gt=min(won),
        date__lt=today,
        outage_ms__lte=_LONGEST_OUTAGE_MS,
        closes_at__gte=F("opens_at") + _SHORTEST_DAY,
    )
    return dict(days.values_list("date", "closes_at"))


def days_won(player: Player) -> set[dt.date]:
    wins = player.games.filter(outcome=Game.Outcome.WON).exclude(daily=None, gentle=None)
    wins = wins.filter(by_program=False).exclude(kind=Kind.PUZZLE)
    day = [Coalesce(f"daily__{x}", f"gentle__{x}") for x in ("date", "closes_at")]
    rows = wins.values_list(*day, "started_at", F("time_ms") + F("idle_ms"))
    return {
        date
        for date, closes_at, started_at, ms in rows
        if started_at + dt.timedelta(milliseconds=ms) <= closes_at + MENDING
    }
