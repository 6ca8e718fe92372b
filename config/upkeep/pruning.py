"""Deletes idle guests, abandoned lobbies, expired sessions and other leftovers."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from accounts import player_data
from config.upkeep.sqlite_upgrades import drop_expired_copies
from core.locks import lock, short_transaction
from friends.events.player_data import never_played
from games.models import Race
from games.puzzles import supply
from games.races.player_data import abandoned_lobbies
from moderation import feedback

_SESSIONS_AT_ONCE = 500


class Pruned(NamedTuple):
    guests: int
    lobbies: int
    sessions: int


def due(now: datetime) -> Pruned:
    return Pruned(
        player_data.idle_guests(now).count(), abandoned_lobbies(now).count(), _sessions(now).count()
    )


def prune(now: datetime, limit: int | None = None) -> Pruned:
    """Deletes at most `limit` rows of each kind."""
    drop_expired_copies(now)
    lobbies = sum(_drop_lobby(lobby, now) for lobby in abandoned_lobbies(now)[:limit])
    guests = player_data.prune(now, limit)
    supply.prune(limit)
    feedback.prune(now, limit)
    for event in never_played(now)[:limit]:
        with short_transaction():
            event.delete()
    keys, sessions = list(_sessions(now).values_list("pk", flat=True)[:limit]), 0
    for start in range(0, len(keys), _SESSIONS_AT_ONCE):
        with short_transaction():
            some = _sessions(now).filter(pk__in=keys[start : start + _SESSIONS_AT_ONCE])
            sessions += some.delete()[0]
    return Pruned(guests, lobbies, sessions)


def _sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now)


def _drop_lobby(lobby: Race, now: datetime) -> bool:
    with short_transaction():
        lock(Race.objects.filter(pk=lobby.pk))
        return abandoned_lobbies(now).filter(pk=lobby.pk).delete()[0] > 0
