"""Merging, deleting and pruning a player's places in races, and finding abandoned lobbies."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.guests import IDLE
from accounts.models import Player
from accounts.player_data import PlayerData
from core.locks import lock
from games.models import Race, Racer
from games.player_data import next_to_go
from games.races.places import keep_place


class Places(PlayerData):
    models = (Racer,)

    def lock(self, players: list[Player]) -> None:
        lock(Race.objects.filter(pk__in=Racer.objects.filter(player__in=players).values("race")))

    def merge(self, guest: Player, member: Player) -> None:
        """Where both were in one race, the member's place stays."""
        guest.racing.exclude(race__in=member.racing.values("race")).update(player=member)
        for racer in guest.racing.all():
            keep_place(racer)

    def delete(self, player: Player) -> bool:
        """Deletes lobby places. A place in a started race is deleted along with its game."""
        player.racing.filter(game=None).delete()
        for racer in player.racing.filter(game__in=next_to_go(player)).select_related("game"):
            keep_place(racer)
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Exports nothing, since each exported game already names its race."""
        yield from ()

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        """Even a finished race prevents pruning, since others' places depend on this one."""
        places = Racer.objects.filter(player=OuterRef("pk"))
        return [places.exclude(race__in=abandoned_lobbies(now))]


def abandoned_lobbies(now: datetime) -> QuerySet[Race]:
    seen = Racer.objects.filter(race=OuterRef("pk"), seen_at__gt=now - IDLE)
    return Race.objects.filter(~Exists(seen), starts_at=None, created_at__lte=now - IDLE)
