"""What waits for a moderator, oldest first."""

from django.db.models import Count, Min, Q
from pydantic import BaseModel

from games.kinds import ON_A_BOARD, Kind
from games.models import Game
from leaderboards.models import Report

LIMIT = 100


class QueuedWin(BaseModel):
    game: str
    player: str
    date: str
    time_ms: int
    moves: int
    ms_per_move: int
    held: bool
    reports: int


class QueuedName(BaseModel):
    player: str
    reports: int


class Queue(BaseModel):
    wins: list[QueuedWin]
    names: list[QueuedName]


def queue() -> Queue:
    waiting = Report.objects.filter(decision=None)
    # A merge can unrank a game in play, which its table then still holds if it is won too fast.
    too_fast = Game.objects.filter(bar=Game.Bar.HELD, kind=Kind.ATTEMPT)
    held = too_fast.order_by("pk").values_list("pk", flat=True)
    reported = (
        waiting.filter(game__kind__in=ON_A_BOARD).order_by("pk").values_list("game", flat=True)
    )
    games = Game.objects.filter(pk__in=[*held[:LIMIT], *reported[:LIMIT]]).annotate(
        waiting=Count("reports", filter=Q(reports__decision=None))
    )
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
                date=game.daily.date.isoformat() if game.daily else "",
                time_ms=game.time_ms or 0,
                moves=game.moves or 0,
                ms_per_move=(game.time_ms or 0) // (game.moves or 1),
                held=game.bar == Game.Bar.HELD,
                reports=game.waiting,
            )
            for game in games.select_related("player", "daily").order_by("pk")
        ],
        names=[
            QueuedName(player=row["player__name"], reports=row["count"])
            for row in names.order_by("first")[:LIMIT]
        ],
    )
