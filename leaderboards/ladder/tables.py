"""A ladder as it is shown, for everyone or for a league. Equal averages share a rank."""

from datetime import datetime

from django.db.models import QuerySet, Sum
from pydantic import BaseModel

from accounts.models import Player
from leaderboards import settling
from leaderboards.ladder.averages import Counted, average_of, counted
from leaderboards.models import Band, Rung
from leaderboards.paging import PAGE_SIZE, paged, ranks_of


class LadderEntry(BaseModel):
    rank: int
    name: str
    guest: bool
    average_ms: int
    best_ms: int
    best_game: str
    sprints: int


class Ladder(BaseModel):
    rules: str
    entries: list[LadderEntry]
    total: int
    page: int
    pages: int


class ViewedLadder(Ladder):
    me: LadderEntry | None


class Form(BaseModel):
    """A player's average and rank in one rule set, whether or not they are on the ladder."""

    rules: str
    average_ms: int | None
    rank: int | None
    sprints: list[Counted]
    """Latest first."""

    @property
    def dropped(self) -> list[str]:
        """The ids of the best and worst sprints, which the average omits, if there is one."""
        best, *_, worst = sorted(self.sprints * 2, key=lambda sprint: sprint.time_ms)
        return [best.game, worst.game] if self.average_ms is not None else []


def ladder(rules: str, page: int = 1, league_id: int | None = None) -> Ladder:
    rungs = _rungs(rules, league_id)
    total = rungs.count() if league_id else _sum(Band.objects.filter(rules=rules))
    skipped, paging = paged(total, page, PAGE_SIZE)
    # Fetch ids first, so that skipped rows are never joined to their players.
    ids = list(rungs.values_list("player", flat=True)[skipped : skipped + PAGE_SIZE])
    found = list(rungs.filter(player__in=ids).select_related("player"))
    first_rank = rank_of(rules, found[0].average_ms, league_id) if found and skipped else 1
    ranks = ranks_of([rung.average_ms for rung in found], skipped + 1, first_rank)
    return Ladder(rules=rules, entries=list(map(_entry, found, ranks)), **paging)


def viewed_ladder(
    rules: str, viewer: Player | None, page: int = 1, league_id: int | None = None
) -> ViewedLadder:
    settling.freshen(viewer)
    own = viewer.rungs.filter(rules=rules).first() if viewer else None
    me = _entry(own, rank_of(rules, own.average_ms, league_id)) if own else None
    return ViewedLadder(**dict(ladder(rules, page, league_id)), me=me)


def forms_of(player: Player | None, now: datetime) -> dict[str, Form]:
    forms = {}
    for (_, rules), sprints in counted([player.pk], now).items() if player else ():
        average_ms = average_of(sprints)
        rank = None if average_ms is None else rank_of(rules, average_ms)
        forms[rules] = Form(rules=rules, average_ms=average_ms, rank=rank, sprints=sprints)
    return forms


def rank_of(rules: str, average_ms: int, league_id: int | None = None) -> int:
    faster = _rungs(rules, league_id).filter(average_ms__lt=average_ms)
    if league_id:
        return 1 + faster.count()
    second = average_ms // 1000
    whole_seconds = _sum(Band.objects.filter(rules=rules, second__lt=second))
    return 1 + whole_seconds + faster.filter(average_ms__gte=1000 * second).count()


def _rungs(rules: str, league_id: int | None) -> QuerySet[Rung]:
    rungs = Rung.objects.filter(rules=rules).order_by("average_ms", "player_id")
    return rungs.filter(player__memberships__league=league_id) if league_id else rungs


def _sum(bands: QuerySet[Band]) -> int:
    return int(bands.aggregate(total=Sum("rungs", default=0))["total"])


def _entry(rung: Rung, rank: int) -> LadderEntry:
    return LadderEntry(
        rank=rank,
        name=rung.player.name,
        guest=rung.player.is_guest,
        average_ms=rung.average_ms,
        best_ms=rung.best_ms,
        best_game=rung.best_game,
        sprints=rung.sprints,
    )
