"""A line on a contested deal is traced before its game is deleted."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.player_data import PlayerData
from games.player_data import next_to_go
from leaderboards.screening import copies
from leaderboards.standings import scoring


class Traces(PlayerData):
    models = ()

    def lock(self, players: list[Player]) -> None:
        scoring.take_turn()

    def merge(self, guest: Player, member: Player) -> None:
        """Nothing to move: a trace refers to its game, not to the player."""

    def delete(self, player: Player) -> bool:
        now, going = timezone.now(), next_to_go(player)
        for daily in copies.contested(now):
            games = [game for each in copies.on_deal(daily) for game in each.filter(pk__in=going)]
            copies.store([copies.traced(daily, game, now) for game in games])
        return True

    def export(self, player: Player) -> Iterator[tuple[str, object]]:
        """Exports nothing: `games.json` already covers the moves and any hold."""
        yield from ()

    def ties(self, now: datetime) -> list[QuerySet[Any]]:
        return []
