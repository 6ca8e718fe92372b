"""Days in a row on which a player won either of the day's deals, ranked or in practice."""

import datetime as dt

from django.db.models import F
from django.db.models.functions import Coalesce
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import current_day
from games.kinds import Kind
from games.models import DailyDeal, Game

MENDING = dt.timedelta(days=7)
"""How long after a day a win of its deal still counts for it."""

_DAY = dt.timedelta(days=1)
_SHORTEST_DAY = dt.timedelta(hours=23)
"""A change of TIME_ZONE can cut a day short or skip its date. Missing such a day breaks nothing."""


class Streaks(BaseModel):
    current: int
    """Still alive while today is yet to be won."""
    best: int
    won_today: bool


def streaks(player: Player | None, now: dt.datetime) -> Streaks:
    if player is None:
        return Streaks(current=0, best=0, won_today=False)
    today, opened_at = current_day(now)
    days = days_won(player)
    length, best, closed_at = 0, 0, None
    for opens_at, closes_at in sorted(days.values()):
        length = length + 1 if _follows(opens_at, closed_at) else 1
        best, closed_at = max(best, length), closes_at
    current = length if _follows(opened_at, closed_at) else 0
    return Streaks(current=current, best=best, won_today=today in days)


def missed_day(player: Player, today: dt.date, now: dt.datetime) -> dt.date | None:
    """The earliest day that broke a streak, and that a win of its deal can still mend."""
    days = days_won(player)
    gaps = [
        date + _DAY
        for date, (_, closes_at) in days.items()
        if date + _DAY < today and date + _DAY not in days and now < closes_at + _DAY + MENDING
    ]
    dealt = DailyDeal.objects.filter(date__in=gaps, closes_at__gt=now - MENDING).order_by("date")
    return dealt.values_list("date", flat=True).first() if gaps else None


def _follows(opens_at: dt.datetime, closed_at: dt.datetime | None) -> bool:
    return closed_at is not None and opens_at - closed_at < _SHORTEST_DAY


def days_won(player: Player) -> dict[dt.date, tuple[dt.datetime, dt.datetime]]:
    """Each, with when it opened and closed."""
    wins = player.games.filter(outcome=Game.Outcome.WON).exclude(daily=None, gentle=None)
    wins = wins.filter(by_program=False).exclude(kind=Kind.PUZZLE)
    day = [Coalesce(f"daily__{x}", f"gentle__{x}") for x in ("date", "opens_at", "closes_at")]
    rows = wins.values_list(*day, "started_at", F("time_ms") + F("idle_ms"))
    return {
        date: (opens_at, closes_at)
        for date, opens_at, closes_at, started_at, ms in rows
        if started_at + dt.timedelta(milliseconds=ms) <= closes_at + MENDING
    }
