"""Days in a row on which a player won either of the day's deals, ranked or in practice."""

import datetime as dt
from calendar import monthrange
from collections import Counter
from copy import copy
from itertools import pairwise
from typing import Any

from django.db.models import Case, F, Func, IntegerField, Q, When
from django.db.models.functions import Coalesce
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import current_day
from games.kinds import Kind
from games.models import DailyDeal, Game

MENDING = dt.timedelta(days=7)
"""How long after a day closes a win of its deal still counts towards the streak."""

_MS = dt.timedelta(milliseconds=1)
_SHORTEST_DAY_MINUTES = 23 * 60
_LONGEST_OUTAGE_MS = 18 * 60 * 60 * 1000


class Streaks(BaseModel):
    current: int
    """The current streak. Not having won today yet doesn't break it."""
    best: int
    won_today: bool


class WonDays:
    """The days that a player has won, and those between them that they missed."""

    def __init__(self, player: Player | None, today: dt.date, now: dt.datetime) -> None:
        self.today, self._now = today, now
        self._wins = _wins_in_time(player) if player else {}
        self.won = set(self._wins.values())
        self._can_mend = _days_to_win(self.won, today, now)
        self._days = sorted({*self.won, *self._can_mend})

    def without(self, win: Game) -> "WonDays":
        """The days as they would be without this win. Only a mended day takes a query."""
        other = copy(self)
        other._wins = {pk: day for pk, day in self._wins.items() if pk != win.pk}
        other.won = set(other._wins.values())
        if self.won - other.won - {self.today}:
            other._can_mend = _days_to_win(other.won, self.today, self._now)
        other._days = sorted({*other.won, *other._can_mend})
        return other

    def lengths(self) -> dict[dt.date, int]:
        """The streak's length after each day, oldest first."""
        length, lengths = 0, {}
        for day in self._days:
            length = lengths[day] = length + 1 if day in self.won else 0
        return lengths

    def streaks(self) -> Streaks:
        lengths = [0, *self.lengths().values()]
        return Streaks(current=lengths[-1], best=max(lengths), won_today=self.today in self.won)

    def week(self) -> list[tuple[dt.date, bool]]:
        """This week's days from Monday, and whether each was won."""
        days = (self.today + dt.timedelta(days=n - self.today.weekday()) for n in range(7))
        return [(day, day in self.won) for day in days]

    def full_months(self) -> set[dt.date]:
        """The first day of each month in which every day was won."""
        counts = Counter(day.replace(day=1) for day in self.won)
        return {first for first, n in counts.items() if n == monthrange(first.year, first.month)[1]}

    def missed_day(self) -> dt.date | None:
        """The earliest day that broke a streak and can still be won to repair it."""
        for before, day in pairwise(self._days):
            if before in self.won and day not in self.won and self._can_mend[day]:
                return day
        return None


def streaks(player: Player | None, now: dt.datetime) -> Streaks:
    return WonDays(player, current_day(now)[0], now).streaks()


class _Minutes(Func):
    """A day's length. On SQLite, Django's own arithmetic would call Python for every row."""

    template = "extract(epoch FROM closes_at - opens_at) / 60"
    output_field = IntegerField()

    def as_sqlite(self, *args: Any, **options: Any) -> Any:
        return "round((julianday(closes_at) - julianday(opens_at)) * 1440)", []


def _days_to_win(won: set[dt.date], today: dt.date, now: dt.datetime) -> dict[dt.date, bool]:
    """The days since the first win that break a streak if missed, and whether each can be mended.

    Left out are days that were never dealt, that an outage took nearly all of, or that a change of
    TIME_ZONE cut short.
    """
    if not won or len(won - {today}) >= (today - min(won)).days:
        return {}
    days = DailyDeal.objects.alias(minutes=_Minutes()).filter(
        date__gt=min(won),
        date__lt=today,
        outage_ms__lte=_LONGEST_OUTAGE_MS,
        minutes__gte=_SHORTEST_DAY_MINUTES,
    )
    return dict(
        days.annotate(is_open=Q(closes_at__gt=now - MENDING)).values_list("date", "is_open")
    )


def days_won(player: Player) -> set[dt.date]:
    return set(_wins_in_time(player).values())


def _wins_in_time(player: Player) -> dict[int, dt.date]:
    """The day that each win counts for, by the win's primary key."""
    wins = player.games.filter(outcome=Game.Outcome.WON).exclude(daily=None, gentle=None)
    wins = wins.filter(by_program=False).exclude(kind=Kind.PUZZLE)
    day = {x: Coalesce(f"daily__{x}", f"gentle__{x}") for x in ("date", "closes_at")}
    wins = wins.annotate(**day, ms=F("time_ms") + F("idle_ms"))
    # Times are slow to read, so they are left out for the wins that were plainly in time.
    is_doubtful = Q(started_at__gt=F("closes_at")) | Q(ms__gt=MENDING // _MS)
    times = (Case(When(is_doubtful, then=name)) for name in ("started_at", "closes_at"))
    return {
        pk: date
        for pk, date, ms, started_at, closes_at in wins.values_list("pk", "date", "ms", *times)
        if started_at is None or started_at + ms * _MS <= closes_at + MENDING
    }
