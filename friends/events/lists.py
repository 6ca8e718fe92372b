"""The events of a player or of a league."""

import datetime as dt

from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import BaseModel

from accounts.models import Player
from friends.models import Event, League, Round

_LISTED = 30
_SOON = dt.timedelta(hours=12)


class EventEntry(BaseModel):
    id: str
    name: str
    starts_at: dt.datetime
    time_zone: str
    weekly: bool
    over: bool
    cancelled: bool


def events_of(player: Player | None) -> list[EventEntry]:
    """The events that the player organises or has joined, and those of the player's leagues."""
    return _listed(_concerning(player)) if player else []


def events_in(league: League) -> list[EventEntry]:
    return _listed(league.events.all())


def coming_soon(now: dt.datetime) -> QuerySet[Event]:
    """The events that are under way or start soon."""
    return Event.objects.filter(ended_at=None, starts_at__lte=now + _SOON)


def next_event(player: Player, now: dt.datetime) -> EventEntry | None:
    events = _concerning(player) & coming_soon(now)
    return next(map(_entry, events.order_by("starts_at")[:1]), None)


def _concerning(player: Player) -> QuerySet[Event]:
    joined = player.entries.filter(is_removed=False).values("event")
    leagues = player.memberships.values("league")
    return Event.objects.filter(Q(organiser=player) | Q(pk__in=joined) | Q(league__in=leagues))


def _listed(events: QuerySet[Event]) -> list[EventEntry]:
    """Unfinished events, soonest first, and then played events, latest first."""
    coming = events.filter(ended_at=None).order_by("starts_at")
    played = events.filter(Exists(Round.objects.filter(event=OuterRef("pk"))))
    past = played.exclude(ended_at=None).order_by("-starts_at")
    return [*map(_entry, coming[:_LISTED]), *map(_entry, past[:_LISTED])]


def _entry(event: Event) -> EventEntry:
    return EventEntry(
        id=event.public_id,
        name=event.name,
        starts_at=event.starts_at,
        time_zone=event.time_zone,
        weekly=event.weekly_at is not None,
        over=event.ended_at is not None,
        cancelled=event.is_cancelled,
    )
