"""Which of a league's members played a day's deal, and how their attempts ended."""

import datetime as dt
from typing import Literal, TypeAlias

from django.db.models import BooleanField, ExpressionWrapper, QuerySet
from pydantic import BaseModel

from friends.leagues.access import members_of
from friends.models import League
from games.kinds import Kind
from games.models import ON_THE_BOARD, DailyDeal, Game

Status: TypeAlias = Literal["won", "playing", "played", "absent"]

IS_LISTED = ExpressionWrapper(ON_THE_BOARD, output_field=BooleanField())


class Attendance(BaseModel):
    """`won`: on the board. `played`: finished, but not on the board. `absent`: not started."""

    name: str
    guest: bool
    status: Status


def attempts() -> QuerySet[Game]:
    return Game.objects.filter(kind=Kind.ATTEMPT)


def attendance_at(league: League, daily: DailyDeal, now: dt.datetime) -> list[Attendance]:
    """Each member's status, longest-standing first. A held win looks the same as a loss."""
    players = [member.player for member in members_of(league)]
    games = attempts().filter(daily=daily, player__in=players).annotate(is_listed=IS_LISTED)
    statuses: dict[int, Status] = {
        game.player_id: "won" if game.is_listed else "played" if game.is_over(now) else "playing"
        for game in games
    }
    return [
        Attendance(name=each.name, guest=each.is_guest, status=statuses.get(each.pk, "absent"))
        for each in players
    ]
