"""Gives wins their points, and keeps the tallies and standings that sum them.

A win is committed without points, so that scoring never delays a move. Whoever reads the standings
scores what is waiting, and so does every server, every few seconds.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet

from games.actions.locks import alone
from games.live.hub import BOARDS, announce
from games.models import ON_THE_BOARD, DailyDeal, Game
from leaderboards.models import Standing, Tally
from leaderboards.points import ANY_WIN, TIERS, periods_of, points_for, ranks_of, total_of

BATCH = 500


def unscored() -> QuerySet[Game]:
    return Game.objects.filter(ON_THE_BOARD, points=None)


def take_turn() -> None:
    """Keeps every other scorer waiting until the caller's transaction ends."""
    with alone("scoring"):
        pass


def catch_up(batches: int = 1) -> None:
    for _ in range(batches):
        if not unscored().exists():
            return
        with alone("scoring"):
            waiting = defaultdict(list)
            for daily_id, game_id in unscored().values_list("daily_id", "pk")[:BATCH]:
                waiting[daily_id].append(game_id)
            for daily in DailyDeal.objects.filter(pk__in=waiting):
                restate(_score(daily, waiting[daily.pk]), [daily.date])


@contextmanager
def correcting(games: QuerySet[Game]) -> Iterator[None]:
    """Wrap any change to whether these games are on a board, or to whose they are.

    Every board and standing is right again when the transaction commits, and watchers are told.
    """
    with alone("scoring"):
        wins = list(games.filter(ranked=True, outcome="won").values_list("pk", "daily", "player"))
        ids = [game_id for game_id, _, _ in wins]
        for daily_id in games.filter(points__isnull=False).values_list("daily", flat=True):
            Tally.objects.filter(daily=daily_id).update(scored=F("scored") - 1)
        games.filter(points__isnull=False).update(points=None)
        yield
        dailies = DailyDeal.objects.filter(pk__in={daily_id for _, daily_id, _ in wins})
        for daily in dailies:
            back = unscored().filter(daily=daily, pk__in=ids).values_list("pk", flat=True)
            owners = {player_id for _, daily_id, player_id in wins if daily_id == daily.pk}
            restate(_score(daily, list(back)) | owners, [daily.date])
            transaction.on_commit(partial(announce, BOARDS, daily.pk))


def _score(daily: DailyDeal, new: Collection[int]) -> set[int]:
    """Scores the new wins and those whose tier has changed. Returns their players."""
    wins = Game.objects.filter(ON_THE_BOARD, daily=daily)
    times = wins.order_by("time_ms").values_list("time_ms", flat=True)
    top = list(times[: TIERS[-1][0]])
    worth = {time_ms: points_for(rank) for time_ms, rank in zip(top, ranks_of(top), strict=True)}
    on_top = Q(time_ms__lte=top[-1] if top else -1, points__isnull=False)
    rows = {
        row
        for which in (Q(pk__in=new), Q(points__gt=ANY_WIN), on_top)
        for row in wins.filter(which).values_list("pk", "player_id", "time_ms", "points")
    }
    due, players, added = defaultdict(list), set(), 0
    for game_id, player_id, time_ms, points in rows:
        if points != (owed := worth.get(time_ms, ANY_WIN)):
            due[owed].append(game_id)
            players.add(player_id)
            added += points is None
    for points, ids in due.items():
        Game.objects.filter(pk__in=ids).update(points=points)
    if not Tally.objects.filter(daily=daily).update(scored=F("scored") + added):
        Tally.objects.create(daily=daily, scored=added)
    return players


def restate(players: Collection[int], dates: Iterable[dt.date]) -> None:
    """Sums these players' points afresh, for each period that holds one of the dates."""
    periods = {period for date in dates for period in periods_of(date)}
    scored = Game.objects.filter(player__in=players, points__isnull=False)
    days = defaultdict(list)
    for player_id, date, points in scored.values_list("player_id", "daily__date", "points"):
        for period in periods.intersection(periods_of(date)):
            days[player_id, period].append(points or 0)
    Standing.objects.filter(player__in=players, period__in=periods).delete()
    Standing.objects.bulk_create(
        Standing(player_id=player_id, period=period, points=total_of(period, each), wins=len(each))
        for (player_id, period), each in days.items()
    )
