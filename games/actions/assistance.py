"""Notes the help that a player has during a game, so that a challenge doesn't score it."""

from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import Player
from games import visibility
from games.kinds import Kind
from games.models import Game


def note_hint(game: Game, now: datetime) -> None:
    _in_play(now).filter(pk=game.pk, had_hints=False).update(had_hints=True)


def note_deal_seen(viewer: Player | None, game: Game, now: datetime) -> None:
    """A game's replay, record or review shows the cards of every game on its deal."""
    if viewer is not None:
        _mark(_in_play(now).filter(player=viewer, cards=game.cards), now)


def note_second_game(game: Game) -> None:
    """In a new game, its player can try out the deal of an unfinished one."""
    others = _in_play(game.started_at).filter(player=game.player_id, cards=game.cards)
    _mark(others.filter(pk__lt=game.pk), game.started_at)


def _mark(games: QuerySet[Game], now: datetime) -> None:
    """A deal that is secret is left out, or the mark would confirm a guess at it."""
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
