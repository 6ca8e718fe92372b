"""Records any help that a player gets during a game, so that a challenge doesn't score it."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import Player
from games import visibility
from games.kinds import Kind
from games.models import Game


def note_hint(game: Game, now: datetime) -> None:
    _in_play(now).filter(pk=game.pk, had_hints=False).update(had_hints=True)


def note_finish(player: Player | None, game: Game, now: datetime) -> None:
    visibility.require_hint(player, game, now)
    _in_play(now).filter(pk=game.pk).update(had_hints=True, used_finish=True)


def note_deal_seen(viewer: Player | None, game: Game, now: datetime) -> None:
    """Flags the viewer's running games on this deal, whose cards a replay or review shows."""
    if viewer is not None:
        _mark(_in_play(now).filter(player=viewer, cards=game.cards), now)


def note_second_game(game: Game) -> None:
    """Flags the player's earlier unfinished games on this deal, which the new game can scout."""
    others = _in_play(game.started_at).filter(player=game.player_id, cards=game.cards)
    _mark(others.filter(pk__lt=game.pk), game.started_at)


def _mark(games: QuerySet[Game], now: datetime) -> None:
    """Sets `saw_deal`, except on secret deals, where the flag would confirm a guess."""
    unmarked = games.filter(saw_deal=False).select_related("daily", "race")
    seen = [
        game.pk
        for game in unmarked
        if game.kind == Kind.CHALLENGE or not visibility.is_contested(game.contest, now)
    ]
    if seen:
        games.filter(pk__in=seen).update(saw_deal=True)


def _in_play(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(Q(expires_at=None) | Q(expires_at__gt=now), outcome="")
