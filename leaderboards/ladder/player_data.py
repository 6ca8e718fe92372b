"""What becomes of a place on the ladders when its player is merged or deleted."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet

from accounts.models import Player
from accounts.player_data import PlayerData
from games.kinds import Kind
from games.models import Game
from leaderboards import settling
from leaderboards.ladder import rungs
from leaderboards.models import Rung
from leaderboards.standings import scoring


class Rungs(PlayerData):
    models = (Rung,)

    def lock(self, players: list[Player]) -> None:
        scoring.take_turn()

    def merge(self, guest: Player, member: Player) -> None:
        """Resettles the guest's games, since either player's sprints may prove the other's wins."""
        rungs.remove(guest)
        if Game.objects.filter(player__in=[guest, member], kind=Kind.SPRINT).exists():
            settling.reopen(guest.games.all())

    def delete(self, player: Player) -> bool:
        rungs.remove(player)
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Exports nothing: averages can be derived from the sprints in `games.json`."""
        yield from ()

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        return [Rung.objects.filter(player=OuterRef("pk"))]
