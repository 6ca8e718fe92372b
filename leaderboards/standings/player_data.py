"""What becomes of points when their player is merged or deleted."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from accounts.player_data import PlayerData
from games.player_data import later_attempts, next_to_go
from leaderboards.models import Standing
from leaderboards.standings import scoring


class Points(PlayerData):
    models = (Standing,)

    def lock(self, players: list[Player]) -> None:
        scoring.take_turn()

    def merge(self, guest: Player, member: Player) -> None:
        scoring.withdraw(later_attempts(guest, member))
        dates = guest.games.filter(points__isnull=False).values_list("daily__date", flat=True)
        scoring.restate([guest.pk, member.pk], list(dates), into=member.pk)

    def delete(self, player: Player) -> bool:
        scoring.withdraw(next_to_go(player))
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Exports nothing: standings are sums of the points in `games.json`."""
        yield from ()

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        return []
