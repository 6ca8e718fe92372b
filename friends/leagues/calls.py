"""A call is a league's race while someone waits in its lobby. Members' open pages show it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from pydantic import BaseModel

from accounts.models import Player
from friends.models import League
from games.models import Race, Racer
from games.races.presence import is_present

_ON_THE_WAY = timedelta(minutes=1)


class Call(BaseModel):
    league: str
    league_name: str
    race: str
    caller: str
    """The name of the earliest racer who is waiting."""


def waiting(now: datetime) -> QuerySet[Racer]:
    return Racer.objects.filter(is_present(now), race__starts_at=None)


def waiting_for(player: Player, now: datetime) -> QuerySet[Racer]:
    return waiting(now).filter(race__league__memberships__player=player)


def calls_to(player: Player, now: datetime) -> list[Call]:
    rows = waiting_for(player, now).order_by("pk")
    calls: dict[str, Call] = {}
    for league, name, race, caller in rows.values_list(
        "race__league__public_id", "race__league__name", "race__public_id", "player__name"
    ):
        calls.setdefault(league, Call(league=league, league_name=name, race=race, caller=caller))
    return list(calls.values())


def lobby_of(league: League, now: datetime) -> Race | None:
    """The league's race, if someone waits in it or it is so new that its host is on the way."""
    race = league.race
    if race is None or race.starts_at:
        return None
    is_new = race.created_at > now - _ON_THE_WAY
    return race if is_new or waiting(now).filter(race=race).exists() else None
