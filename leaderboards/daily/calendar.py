"""A month of dailies, with the viewer's result in each."""

import datetime as dt
from typing import Literal

from django.db.models import Count, OuterRef, Subquery
from pydantic import BaseModel

from accounts.models import Player
from games.kinds import Kind
from games.models import ON_THE_BOARD, DailyDeal, Game
from leaderboards.standings.scoring import unscored
from leaderboards.standings.tables import days_of


class Day(BaseModel):
    date: dt.date
    rules: str
    difficulty: int
    par: int
    winners: int
    best_ms: int | None
    mine: Literal["won", "solved", "tried"] | None
    """`won` is a win in the ranked attempt, and `solved` is a win in practice."""


def days_in(period: str, viewer: Player | None, now: dt.datetime) -> list[Day]:
    dailies = DailyDeal.objects.filter(date__range=days_of(period), opens_at__lte=now)
    fastest = Game.objects.filter(ON_THE_BOARD, daily=OuterRef("pk")).order_by("time_ms")
    waiting = dict(unscored().filter(daily__in=dailies).values_list("daily").annotate(Count("pk")))
    own = viewer.games.filter(daily__in=dailies) if viewer else Game.objects.none()
    played = set(own.filter(by_program=False).values_list("daily", "kind", "outcome"))
    columns = ("pk", "date", "rules", "difficulty", "par", "tally__scored", "best_ms")
    rows = dailies.annotate(best_ms=Subquery(fastest.values("time_ms")[:1])).order_by("date")
    return [
        Day(
            date=date,
            rules=rules,
            difficulty=difficulty,
            par=par,
            winners=(scored or 0) + waiting.get(daily_id, 0),
            best_ms=best_ms,
            mine=_mine(daily_id, played),
        )
        for daily_id, date, rules, difficulty, par, scored, best_ms in rows.values_list(*columns)
    ]


def _mine(
    daily_id: int, played: set[tuple[int, str, str]]
) -> Literal["won", "solved", "tried"] | None:
    if (daily_id, Kind.ATTEMPT, "won") in played:
        return "won"
    if (daily_id, Kind.PRACTICE, "won") in played:
        return "solved"
    return "tried" if any(each == daily_id for each, _, _ in played) else None
