"""A day's board: ranked wins by time, where equal times share a rank."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import F, Func, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from pydantic import BaseModel

from accounts.models import Player
from games.actions.dailies import attempt_of
from games.models import DailyDeal, Game
from leaderboards import settling
from leaderboards.paging import PAGE_SIZE, paged, ranks_of
from leaderboards.screening.notes import note_on, proving_ms
from leaderboards.standings.scoring import unscored

NEIGHBOURS = 2
_COLUMNS = {
    "name": "player__name",
    "time_ms": "time_ms",
    "moves": "moves",
    "game": "public_id",
    "guest": "player__is_guest",
    "undos": "undos",
    "proven": "is_proven",
}


@dataclass(frozen=True)
class Scope:
    """Which of a day's wins are ranked against each other."""

    members: bool = False
    no_undo: bool = False
    proven: bool = False
    league_id: int | None = None


EVERYONE = Scope()


class Entry(BaseModel):
    rank: int
    name: str
    time_ms: int
    moves: int
    game: str
    guest: bool
    undos: int
    proven: bool


class Board(BaseModel):
    entries: list[Entry]
    total: int
    page: int
    pages: int


class ViewedBoard(Board):
    me: Entry | None
    percentile: int | None
    """The share of the other wins that rank no higher than the viewer's, rounded down."""
    around: list[Entry]
    """The viewer's row, between its neighbours."""
    held: bool
    """Whether the viewer's win is held until a moderator approves it or a sprint proves it."""
    proving_ms: int | None
    """The slowest sprint that would prove the viewer's win."""
    note: str
    """For the viewer: why their win is off the board, or how to prove it."""


def wins(daily: DailyDeal, scope: Scope = EVERYONE) -> QuerySet[Game]:
    games = daily.wins()
    if scope.members:
        games = games.filter(player__is_guest=False)
    if scope.no_undo:
        games = games.filter(undos=0)
    if scope.proven:
        games = games.filter(is_proven=True)
    if scope.league_id:
        games = games.filter(player__memberships__league=scope.league_id)
    return games


def board(daily: DailyDeal, page: int = 1, scope: Scope = EVERYONE) -> Board:
    skipped, paging = paged(count(daily, scope), page, PAGE_SIZE)
    return Board(entries=entries_from(wins(daily, scope), skipped, PAGE_SIZE), **paging)


def viewed_board(
    daily: DailyDeal, player: Player | None, page: int = 1, scope: Scope = EVERYONE
) -> ViewedBoard:
    settling.freshen(player)
    shown = board(daily, page, scope)
    attempt = attempt_of(player, daily)
    near = around(wins(daily, scope), attempt) if attempt and attempt.outcome == "won" else []
    return _viewed(shown, attempt, near)


def top_board(daily: DailyDeal, attempt: Game | None, size: int) -> ViewedBoard:
    """The fastest wins, and the attempt's own row. It takes at most three queries."""
    top = entries_from(daily.wins(), 0, size)
    own = [entry for entry in top if attempt and entry.game == attempt.public_id]
    if not own and attempt and attempt.outcome == Game.Outcome.WON and not attempt.bar:
        row = {
            name: attrgetter(path.replace("__", "."))(attempt) for name, path in _COLUMNS.items()
        }
        own = [Entry(rank=_rank(daily.wins(), row), **row)]
    total = len(top) if len(top) < size else count(daily)
    return _viewed(Board(entries=top, **paged(total, 1, size)[1]), attempt, own)


def _viewed(shown: Board, attempt: Game | None, near: list[Entry]) -> ViewedBoard:
    now = timezone.now()
    me = next((entry for entry in near if attempt and entry.game == attempt.public_id), None)
    return ViewedBoard(
        **dict(shown),
        me=me,
        percentile=percentile(me.rank, shown.total) if me else None,
        around=near,
        held=attempt is not None and attempt.bar == Game.Bar.HELD,
        proving_ms=proving_ms(attempt, now) if attempt else None,
        note=note_on(attempt, now, me.rank if me else None, shown.total),
    )


def percentile(rank: int, total: int) -> int:
    return 100 if rank == 1 else 100 * max(0, total - rank) // max(1, total - 1)


def count(daily: DailyDeal, scope: Scope = EVERYONE) -> int:
    if scope != EVERYONE:
        return wins(daily, scope).count()
    # One statement, so that a win being scored meanwhile is counted once.
    waiting = unscored().filter(daily=daily).values(n=Func("pk", function="COUNT"))
    total = Coalesce(F("tally__scored"), 0) + Subquery(waiting)
    return int(DailyDeal.objects.values_list(total, flat=True).get(pk=daily.pk))


def entry_of(daily: DailyDeal, player: Player | None, scope: Scope = EVERYONE) -> Entry | None:
    games = wins(daily, scope)
    rows = _rows(games.filter(player=player)) if player else []
    return Entry(rank=_rank(games, rows[0]), **rows[0]) if rows else None


def entries_from(games: QuerySet[Game], skipped: int, size: int) -> list[Entry]:
    # Fetch ids first, so that the offset scans only the index and joins no players.
    ids = list(games.values_list("pk", flat=True)[skipped : skipped + size]) if skipped else None
    rows = _rows(
        games[:size] if ids is None else Game.objects.filter(pk__in=ids).order_by("time_ms", "id")
    )
    first_rank = _rank(games, rows[0]) if rows and skipped else 1
    return _ranked(rows, skipped + 1, first_rank)


def around(games: QuerySet[Game], own: Game) -> list[Entry]:
    """The entries around `own`, or an empty list if it is not in `games`."""
    later = games.filter(time_ms__gte=own.time_ms).exclude(time_ms=own.time_ms, pk__lt=own.pk)
    rows = _rows(later[: NEIGHBOURS + 1])
    if not rows or rows[0]["game"] != own.public_id:
        return []
    earlier = games.filter(~Q(time_ms=own.time_ms, pk__gte=own.pk), time_ms__lte=own.time_ms)
    above = _rows(earlier.reverse()[:NEIGHBOURS])[::-1]
    rows = above + rows
    first_rank = _rank(games, rows[0])
    ahead = earlier.filter(time_ms__gte=rows[0]["time_ms"]).count() - len(above)
    return _ranked(rows, first_rank + ahead, first_rank)


def _rows(games: QuerySet[Game]) -> list[dict[str, Any]]:
    rows = games.values_list(*_COLUMNS.values())
    return [dict(zip(_COLUMNS, row, strict=True)) for row in rows]


def _rank(games: QuerySet[Game], row: dict[str, Any]) -> int:
    return games.filter(time_ms__lt=row["time_ms"]).count() + 1


def _ranked(rows: list[dict[str, Any]], first_place: int, first_rank: int) -> list[Entry]:
    ranks = ranks_of([row["time_ms"] for row in rows], first_place, first_rank)
    return [Entry(rank=rank, **row) for rank, row in zip(ranks, rows, strict=True)]
