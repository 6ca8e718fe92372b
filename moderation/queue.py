"""What waits for a moderator, oldest first."""

import datetime as dt

from django.db.models import Count, Min, Q
from pydantic import BaseModel

from games.kinds import ON_A_BOARD
from games.models import Game
from leaderboards import settling
from moderation import feedback
from moderation.models import Report

LIMIT = 100


class QueuedWin(BaseModel):
    game: str
    player: str
    kind: str
    date: str
    """Empty for a sprint."""
    time_ms: int
    moves: int
    ms_per_move: int
    held: bool
    hold: str
    """Why it is held: `pace`, `copy`, or `unproven`, which needs no moderator."""
    reports: int


class QueuedName(BaseModel):
    player: str
    reports: int


class QueuedFeedback(BaseModel):
    id: int
    player: str
    kind: str
    """`odd` or `idea`."""
    text: str
    game: str | None
    sent_at: dt.datetime


class Queue(BaseModel):
    wins: list[QueuedWin]
    names: list[QueuedName]
    feedback: list[QueuedFeedback]


def queue() -> Queue:
    settling.freshen()
    waiting = Report.objects.filter(decision=None)
    # Filter by kind: a game that a merge turned into practice can still be held for its pace.
    on_hold = Game.objects.filter(bar=Game.Bar.HELD, kind__in=ON_A_BOARD).values_list(
        "pk", flat=True
    )
    held = on_hold.exclude(hold__in=[Game.Hold.CHECKING, Game.Hold.UNPROVEN]).order_by("pk")
    # Newest first: few unproven wins are ever decided, so the oldest would fill the list.
    unproven = on_hold.filter(hold=Game.Hold.UNPROVEN).order_by("-pk")
    reported = (
        waiting.filter(game__kind__in=ON_A_BOARD).order_by("pk").values_list("game", flat=True)
    )
    games = Game.objects.filter(
        pk__in=[*held[:LIMIT], *unproven[:LIMIT], *reported[:LIMIT]]
    ).annotate(waiting=Count("reports", filter=Q(reports__decision=None)))
    names = (
        waiting.filter(game=None)
        .values("player__name")
        .annotate(count=Count("pk"), first=Min("pk"))
    )
    return Queue(
        wins=[
            QueuedWin(
                game=game.public_id,
                player=game.player.name,
                kind=game.kind,
                date=game.daily.date.isoformat() if game.daily else "",
                time_ms=game.time_ms or 0,
                moves=game.moves or 0,
                ms_per_move=(game.time_ms or 0) // (game.moves or 1),
                held=game.bar == Game.Bar.HELD,
                hold=game.hold if game.bar == Game.Bar.HELD else "",
                reports=game.waiting,
            )
            for game in games.select_related("player", "daily").order_by("pk")
        ],
        names=[
            QueuedName(player=row["player__name"], reports=row["count"])
            for row in names.order_by("first")[:LIMIT]
        ],
        feedback=[
            QueuedFeedback(
                id=each.pk,
                player=each.player.name,
                kind=each.kind,
                text=each.text,
                game=each.game or None,
                sent_at=each.created_at,
            )
            for each in feedback.waiting().select_related("player")[:LIMIT]
        ],
    )
