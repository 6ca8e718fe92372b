"""The results that will not change: days that are over, and events that have ended."""

import datetime as dt
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, F, Func, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from pydantic import BaseModel

from friends.events.tables import table_of
from friends.leagues.attendance import IS_LISTED, attempts
from friends.models import League
from games.models import GRACE, DailyDeal, Game
from leaderboards import settling
from leaderboards.paging import ranks_of
from leaderboards.standings.scoring import unscored

DAYS = 14
EVENTS = 5
PLACES = 10
SETTLED = GRACE + dt.timedelta(minutes=1)
"""The delay from a day's close until it is final. The extra minute lets a last move be stored."""


class Win(NamedTuple):
    rank: int
    name: str
    time_ms: int


class DayResult(NamedTuple):
    daily: DailyDeal
    wins: list[Win]
    """The fastest wins, at most `PLACES` of them."""
    winners: int
    players: int | None = None
    """Counted only in a league."""

    @property
    def final_at(self) -> dt.datetime:
        return self.daily.closes_at + SETTLED


class EventPlace(BaseModel):
    place: int
    name: str
    points: int
    program: bool
    """Whether a program played any of their rounds."""


class EventResult(BaseModel):
    id: str
    name: str
    ended_at: dt.datetime
    table: list[EventPlace]


def public_days(now: dt.datetime) -> list[DayResult]:
    """Recent final results, latest first. Only the top of each board is read."""
    waiting = unscored().filter(daily=OuterRef("pk")).values(n=Func("pk", function="COUNT"))
    days = list(
        _final_days(now)
        .filter(Exists(attempts().filter(daily=OuterRef("pk"))))
        .annotate(winners=Coalesce(F("tally__scored"), 0) + Subquery(waiting))[:DAYS]
    )
    return [DayResult(daily, _top_of(daily), daily.winners) for daily in days]


def _top_of(daily: DailyDeal) -> list[Win]:
    times = daily.wins().values_list("player__name", "time_ms")[:PLACES]
    return _ranked([(name, ms or 0) for name, ms in times])


def league_days(league: League, now: dt.datetime) -> list[DayResult]:
    """Latest first. Games from before a member joined are omitted, or old days would be posted."""
    days = list(_final_days(now)[:DAYS])
    games = attempts().filter(
        daily__in=days,
        player__is_active=True,
        player__memberships__league=league,
        player__memberships__joined_at__lt=F("expires_at"),
    )
    rows = games.annotate(is_listed=IS_LISTED).order_by("time_ms", "id")
    times, players = defaultdict(list), defaultdict[int, int](int)
    for daily_id, name, ms, is_listed in rows.values_list(
        "daily", "player__name", "time_ms", "is_listed"
    ):
        players[daily_id] += 1
        if is_listed:
            times[daily_id].append((name, ms or 0))
    return [
        DayResult(daily, _ranked(times[daily.pk]), len(times[daily.pk]), players[daily.pk])
        for daily in days
        if daily.pk in players
    ]


def league_events(league: League, now: dt.datetime) -> list[EventResult]:
    """The latest `EVENTS` that were played to their end."""
    ended = league.events.filter(ended_at__lte=now, is_cancelled=False)
    return [
        EventResult(
            id=event.public_id,
            name=event.name,
            ended_at=event.ended_at or now,
            table=[
                EventPlace(place=row.place, name=row.name, points=row.points, program=row.program)
                for row in table_of(event, now)
            ],
        )
        for event in ended.order_by("-ended_at", "-pk")[:EVENTS]
    ]


def _final_days(now: dt.datetime) -> QuerySet[DailyDeal]:
    settling.freshen()
    unchecked = Game.objects.filter(bar=Game.Bar.HELD, hold=Game.Hold.CHECKING)
    over = DailyDeal.objects.filter(closes_at__lte=now - SETTLED)
    return over.exclude(Exists(unchecked.filter(daily=OuterRef("pk")))).order_by("-closes_at")


def _ranked(times: list[tuple[str, int]]) -> list[Win]:
    top = times[:PLACES]
    return [Win(rank, *win) for rank, win in zip(ranks_of(ms for _, ms in top), top, strict=True)]
