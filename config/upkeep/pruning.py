"""Remove what nobody will come back for."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from accounts import belongings
from accounts.locks import lock, stint
from config.upkeep.sqlite_upgrades import drop_expired_copies
from games.models import Race
from games.puzzles import supply
from games.races.belongings import abandoned_lobbies
from leaderboards.events.belongings import never_played
from leaderboards.moderation import feedback

_SESSIONS_AT_ONCE = 500


class Pruned(NamedTuple):
    guests: int
    lobbies: int
    sessions: int


def due(now: datetime) -> Pruned:
    return Pruned(
        belongings.idle_guests(now).count(), abandoned_lobbies(now).count(), _sessions(now).count()
    )


def prune(now: datetime, limit: int | None = None) -> Pruned:
    """At most `limit` of each."""
    drop_expired_copies(now)
    lobbies = sum(_drop_lobby(lobby, now) for lobby in abandoned_lobbies(now)[:limit])
    guests = belongings.prune(now, limit)
    supply.prune(limit)
    feedback.prune(now, limit)
    for event in never_played(now)[:limit]:
        with stint():
            event.delete()
    keys, sessions = list(_sessions(now).values_list("pk", flat=True)[:limit]), 0
    for start in range(0, len(keys), _SESSIONS_AT_ONCE):
        with stint():
            some = _sessions(now).filter(pk__in=keys[start : start + _SESSIONS_AT_ONCE])
            sessions += some.delete()[0]
    return Pruned(guests, lobbies, sessions)


def _sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now)


def _drop_lobby(lobby: Race, now: datetime) -> bool:
    with stint():
        lock(Race.objects.filter(pk=lobby.pk))
        return abandoned_lobbies(now).filter(pk=lobby.pk).delete()[0] > 0
