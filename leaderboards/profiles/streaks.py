"""Days in a row on which a player won the day's deal, ranked or in practice."""

import datetime as dt

from django.db.models import F
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import day_at
from games.models import GRACE, Game

_DAY = dt.timedelta(days=1)


class Streaks(BaseModel):
    current: int
    """Still alive while today is yet to be won."""
    best: int
    won_today: bool


def streaks(player: Player | None, now: dt.datetime) -> Streaks:
    if player is None:
        return Streaks(current=0, best=0, won_today=False)
    today, _ = day_at(now)
    lengths: dict[dt.date, int] = {}
    for date in sorted(days_won(player)):
        lengths[date] = lengths.get(date - _DAY, 0) + 1
    return Streaks(
        current=lengths.get(today) or lengths.get(today - _DAY, 0),
        best=max(lengths.values(), default=0),
        won_today=today in lengths,
    )


def days_won(player: Player) -> set[dt.date]:
    """By a game that began on its day, and ended by the close of that day's grace hour."""
    wins = player.games.filter(outcome=Game.Outcome.WON, started_at__lt=F("daily__closes_at"))
    rows = wins.values_list("daily__date", "daily__closes_at", "started_at", "time_ms")
    return {
        date
        for date, closes_at, started_at, time_ms in rows
        if started_at + dt.timedelta(milliseconds=time_ms or 0) <= closes_at + GRACE
    }
