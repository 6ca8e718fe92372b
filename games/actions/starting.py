"""Creates a game of any kind, and starts its clock."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from accounts.models import Player
from core.locks import lock
from games import clocks
from games.actions.assistance import note_second_game
from games.actions.locks import game_deleted
from games.engine import Record
from games.kinds import Kind
from games.models import Game, Move, Race, Racer

_LAST_CALL = timedelta(minutes=1)


def create_game(player: Player, record: Record, **columns: Any) -> Game:
    """Creates a game that starts after the record's moves, in the caller's transaction."""
    game = Game.objects.create(
        player=player,
        rules=record.rules.name,
        cards=" ".join(record.deal),
        seed=record.seed,
        head_start=len(record.moves),
        **columns,
    )
    note_second_game(game)
    Move.objects.bulk_create(
        Move(game=game, seq=seq, move=move, elapsed_ms=0)
        for seq, move in enumerate(record.moves, start=1)
    )
    return game


def show_first_card(game: Game, now: datetime) -> None:
    """Starts a clock that was waiting for the first card, or records a racer's arrival."""
    if game.kind == Kind.RACE and not game.is_over(now):
        _come_to_race(game, now)
    if game.clock_waits and not game.is_over(now):
        with transaction.atomic():
            row = Game.objects.filter(pk=game.pk).select_for_update()
            stored = row.values(
                "clock_waits", "started_at", "expires_at", "boot", "boot_ms"
            ).first()
            if stored is None:
                raise game_deleted()
            start: dict[str, Any] = dict(stored)
            if start["clock_waits"]:
                start = {"clock_waits": False, **clocks.start()}
                limit = game.terms.limit
                # Don't extend near expiry: another tab may see it expire and show the deal.
                if limit and not game.has_expired(start["started_at"] + _LAST_CALL):
                    start["expires_at"] = start["started_at"] + limit
                Game.objects.filter(pk=game.pk).update(**start)
        vars(game).update(start)


def _come_to_race(game: Game, now: datetime) -> None:
    unseen = Racer.objects.filter(game=game).exclude(seen_at__gte=game.started_at)
    if unseen.exists():
        with transaction.atomic():
            lock(Race.objects.filter(pk__in=[game.race_id]))
            unseen.update(seen_at=now)
            # The race may have just stopped waiting for this racer, and ended the game.
            ends = Game.objects.filter(pk=game.pk).values_list("expires_at", flat=True)
            game.expires_at = ends.first() or now
