"""Remove what nobody will come back for."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import signals
from accounts.models import Player
from accounts.names import GUEST_NAME
from games.models import Game, Move, Race, Racer
from leaderboards.models import Decision, Membership, Report

IDLE = timedelta(days=7)
_SESSIONS_AT_ONCE = 500


class Pruned(NamedTuple):
    guests: int
    lobbies: int
    sessions: int


def due(now: datetime) -> Pruned:
    return Pruned(_guests(now).count(), _lobbies(now).count(), _sessions(now).count())


def prune(now: datetime, limit: int | None = None) -> Pruned:
    """At most `limit` of each, in short transactions, so that moves get their turn to commit."""
    lobbies = sum(_drop_lobby(pk, now) for pk in _lobbies(now).values_list("pk", flat=True)[:limit])
    guests = sum(_drop_guest(pk, now) for pk in _guests(now).values_list("pk", flat=True)[:limit])
    keys, sessions = list(_sessions(now).values_list("pk", flat=True)[:limit]), 0
    for start in range(0, len(keys), _SESSIONS_AT_ONCE):
        sessions += (
            _sessions(now).filter(pk__in=keys[start : start + _SESSIONS_AT_ONCE]).delete()[0]
        )
    return Pruned(guests, lobbies, sessions)


def _guests(now: datetime) -> QuerySet[Player]:
    guest, since = OuterRef("pk"), now - IDLE
    ties: list[QuerySet[Move | Game | Racer | Membership | Report | Decision]] = [
        Move.objects.filter(game__player=guest),
        # Deleting a guest whose attempt is contested would give them a second one.
        Game.objects.filter(Q(started_at__gt=since) | Q(expires_at__gt=now), player=guest),
        # A finished race too, since its places are the other racers' results.
        Racer.objects.filter(player=guest).exclude(race__in=_lobbies(now)),
        Membership.objects.filter(player=guest),
        Report.objects.filter(reporter=guest),
        Decision.objects.filter(player=guest),
    ]
    unnamed = Player.objects.filter(is_guest=True, is_active=True, name__regex=GUEST_NAME)
    return unnamed.filter(*(~Exists(tie) for tie in ties), joined_at__lte=since)


def _lobbies(now: datetime) -> QuerySet[Race]:
    seen = Racer.objects.filter(race=OuterRef("pk"), seen_at__gt=now - IDLE)
    return Race.objects.filter(~Exists(seen), starts_at=None, created_at__lte=now - IDLE)


def _sessions(now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=now)


@transaction.atomic
def _drop_guest(pk: int, now: datetime) -> bool:
    signals.locking.send(Player)
    # With these rows locked, no move or game can be committed between the check and the deletion.
    list(Player.objects.select_for_update().filter(pk=pk))
    list(Game.objects.select_for_update().filter(player=pk))
    if guest := _guests(now).filter(pk=pk).first():
        signals.deleting.send(Player, player=guest)
        guest.delete()
    return guest is not None


@transaction.atomic
def _drop_lobby(pk: int, now: datetime) -> bool:
    list(Race.objects.select_for_update().filter(pk=pk))
    return _lobbies(now).filter(pk=pk).delete()[0] > 0
