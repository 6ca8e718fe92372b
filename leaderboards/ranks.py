"""A day's board: ranked wins by time, where equal times share a rank."""

from django.db.models import QuerySet
from pydantic import BaseModel

from accounts.models import Player
from games.models import DailyDeal, Game

PAGE_SIZE = 50
_COLUMNS = ("player__name", "time_ms", "moves", "public_id")


class Entry(BaseModel):
    rank: int
    name: str
    time_ms: int
    moves: int
    game: str


class Board(BaseModel):
    entries: list[Entry]
    total: int
    page: int
    pages: int


def board(daily: DailyDeal, page: int = 1) -> Board:
    total = _wins(daily).count()
    skipped = min((page - 1) * PAGE_SIZE, total)
    rows = _wins(daily).order_by("time_ms", "id").values_list(*_COLUMNS)
    entries: list[Entry] = []
    for place, row in enumerate(rows[skipped : skipped + PAGE_SIZE], start=skipped + 1):
        name, time_ms, moves, game = row
        if not entries:
            rank = _rank(daily, time_ms) if skipped else 1
        elif time_ms != entries[-1].time_ms:
            rank = place
        entries.append(Entry(rank=rank, name=name, time_ms=time_ms, moves=moves, game=game))
    return Board(entries=entries, total=total, page=page, pages=max(1, -(-total // PAGE_SIZE)))


def entry_of(daily: DailyDeal, player: Player | None) -> Entry | None:
    row = _wins(daily).filter(player=player).values_list(*_COLUMNS).first() if player else None
    if row is None:
        return None
    name, time_ms, moves, game = row
    return Entry(rank=_rank(daily, time_ms), name=name, time_ms=time_ms, moves=moves, game=game)


def _wins(daily: DailyDeal) -> QuerySet[Game]:
    return Game.objects.filter(daily=daily, ranked=True, outcome=Game.Outcome.WON)


def _rank(daily: DailyDeal, time_ms: int | None) -> int:
    return _wins(daily).filter(time_ms__lt=time_ms).count() + 1
