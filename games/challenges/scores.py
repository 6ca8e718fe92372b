"""Who won a match, and the running score of two players."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Value, When
from pydantic import BaseModel

from accounts.models import Player
from games.challenges.models import Match
from games.models import Game

_TAKER_WON = Q(game__outcome="won")
_SENDER_WON = Q(challenge__game__outcome="won")
_SENDER_MS = F("challenge__game__time_ms")
_TAKER_AHEAD = _TAKER_WON & (~_SENDER_WON | Q(game__time_ms__lt=_SENDER_MS))
_SENDER_AHEAD = _SENDER_WON & (~_TAKER_WON | Q(game__time_ms__gt=_SENDER_MS))
_TAKER_HELPED = Q(knew_deal=True) | Q(game__saw_deal=True) | Q(game__by_program=True)
_SENDER_HELPED = (
    Q(challenge__knew_deal=True)
    | Q(challenge__game__saw_deal=True)
    | Q(challenge__game__had_hints=True)
    | Q(challenge__game__idle_ms__gt=0)
    | Q(challenge__game__offline__isnull=False)
    | Q(challenge__game__by_program=True)
)
_INTERRUPTED = Q(game__void=Game.Void.OUTAGE) | Q(challenge__game__void=Game.Void.OUTAGE)
_IS_VOID = (_TAKER_AHEAD & _TAKER_HELPED) | (_SENDER_AHEAD & _SENDER_HELPED) | _INTERRUPTED

_WINNER = Case(When(_TAKER_AHEAD, then=F("taker")), When(_SENDER_AHEAD, then=F("sender")))
_COUNTS = Case(When(_IS_VOID, then=Value(False)), default=Value(True))


class Score(BaseModel):
    """The running score from the caller's side. Wins with help are not counted."""

    won: int = 0
    lost: int = 0
    drawn: int = 0


def finished(player: Player, now: datetime) -> QuerySet[Match, Any]:
    """The player's finished matches, annotated with `winner` (None for a draw) and `counts`."""
    return _finished(player, now).annotate(winner=_WINNER, counts=_COUNTS)


def scores_against(player: Player, rivals: Collection[int], now: datetime) -> dict[int, Score]:
    """The player's score against each rival, in at most one query."""
    scores: dict[int, Score] = defaultdict(Score)
    matches = _finished(player, now).filter(Q(sender__in=rivals) | Q(taker__in=rivals))
    counted = matches.annotate(winner=_WINNER, counts=_COUNTS).filter(counts=True)
    sums = counted.values_list("sender", "taker", "winner").annotate(number=Count("*"))
    for sender, taker, winner, number in sums:
        score = scores[taker if sender == player.pk else sender]
        if winner is None:
            score.drawn += number
        elif winner == player.pk:
            score.won += number
        else:
            score.lost += number
    return scores


def _finished(player: Player, now: datetime) -> QuerySet[Match]:
    is_over = ~Q(game__outcome="") | Q(game__expires_at__lte=now)
    matches = Match.objects.filter(Q(sender=player) | Q(taker=player), is_over)
    return matches.filter(sender__is_active=True, taker__is_active=True)
