"""Days in a row on which a player won the day's deal, ranked or in practice."""

import datetime as dt

from django.db.models import F, Q
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import current_day
from games.kinds import Kind
from games.models import GRACE, Game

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


def _follows(opens_at: dt.datetime, closed_at: dt.datetime | None) -> bool:
    return closed_at is not None and opens_at - closed_at < _SHORTEST_DAY


def days_won(player: Player) -> dict[dt.date, tuple[dt.datetime, dt.datetime]]:
    """By an attempt, or by a game that began on its day and ended within that day's grace hour.

    Gives when each of those days opened and closed.
    """
    in_time = Q(kind=Kind.ATTEMPT) | Q(started_at__lt=F("daily__closes_at"))
    wins = player.games.filter(in_time, outcome=Game.Outcome.WON)
    day = ("daily__date", "daily__opens_at", "daily__closes_at")
    return {
        date: (opens_at, closes_at)
        for date, opens_at, closes_at, started_at, ms in wins.values_list(
            *day, "started_at", "time_ms"
        )
        if started_at + dt.timedelta(milliseconds=ms or 0) <= closes_at + GRACE
    }
