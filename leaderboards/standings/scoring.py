"""Gives wins their points, and keeps the tallies and standings that sum them.

A win is committed without points, and removing a win only marks its day as stale, so scoring
never delays a move. Reading the standings scores a few waiting wins, and every server scores
the rest every few seconds.
"""

import datetime as dt
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet, Sum

from accounts.models import Player
from core import lanes
from core.locks import lock_name, short_transaction
from games import uptime
from games.kinds import Kind
from games.live.hub import BOARDS, announce
from games.models import ON_THE_BOARD, DailyDeal, Game
from leaderboards.models import Standing, Tally
from leaderboards.standings.points import (
    ALL_TIME,
    ANY_WIN,
    TIERS,
    month_of,
    total_of,
    week_of,
)

WINS_AT_ONCE = 100
DAYS_AT_ONCE = 4
_DAYS_ANNOUNCED = 10
_READERS_PATIENCE_S = 1.0
_MONTH = dt.timedelta(days=31)


def unscored() -> QuerySet[Game]:
    return Game.objects.filter(ON_THE_BOARD, points=None)


def take_turn() -> None:
    """Keeps every other scorer waiting until the caller's transaction ends."""
    lock_name("scoring")


def catch_up() -> None:
    while _is_behind():
        _score_some()


def freshen(reader: Player | None = None) -> None:
    """Scores up to two batches if the reader's win is unscored, or no background job will do so."""
    if uptime.has_timed_jobs() and not (reader and unscored().filter(player=reader).exists()):
        return
    with suppress(lanes.Busy):
        for _ in range(2):
            if not _is_behind():
                return
            _score_some(_READERS_PATIENCE_S)


def withdraw(games: QuerySet[Game], **columns: object) -> None:
    """Removes these games' points. Call it in the transaction that bars or restores them.

    Games that stay on a board are scored again, like new wins. `columns` are set on the scored
    games in the same update, which saves a second write.
    """
    take_turn()
    scored = games.filter(points__isnull=False)
    rows = list(scored.values_list("player", "daily", "daily__date"))
    days = defaultdict(list)
    for daily_id, count in Counter(daily_id for _, daily_id, _ in rows).items():
        days[count].append(daily_id)
    for count, ids in days.items():
        Tally.objects.filter(daily__in=ids).update(scored=F("scored") - count, is_stale=True)
    # A win that has no points yet may already have pushed others down.
    waiting = games.filter(ON_THE_BOARD, points=None).values("daily")
    Tally.objects.filter(daily__in=waiting).update(is_stale=True)
    scored.update(points=None, **columns)
    restate({player_id for player_id, _, _ in rows}, {date for _, _, date in rows})
    # Notify only recent boards. Older ones pick up the change at their next periodic refresh.
    latest = games.filter(kind=Kind.ATTEMPT).order_by("-started_at").values_list("daily", flat=True)
    for daily_id in latest[:_DAYS_ANNOUNCED]:
        transaction.on_commit(partial(announce, BOARDS, daily_id))


def _is_behind() -> bool:
    # Order by the index, or PostgreSQL expects an early match and scans the whole table.
    waiting = unscored().order_by("daily").values("daily")[:1]
    return bool(waiting) or Tally.objects.filter(is_stale=True).exists()


def _score_some(patience_s: float | None = None) -> None:
    with lanes.SCORING.turn(patience_s), short_transaction():
        take_turn()
        waiting = defaultdict(list)
        latest = unscored().order_by("-daily").values_list("daily_id", "pk")
        for daily_id, game_id in latest[:WINS_AT_ONCE]:
            waiting[daily_id].append(game_id)
        stale = Tally.objects.filter(is_stale=True).order_by("-pk").values_list("pk", flat=True)
        ids = sorted({*waiting, *stale[:DAYS_AT_ONCE]})[-DAYS_AT_ONCE:]
        players = set().union(*(_score(daily_id, waiting[daily_id]) for daily_id in ids))
        restate(players, list(DailyDeal.objects.filter(pk__in=ids).values_list("date", flat=True)))


def _score(daily_id: int, new: Collection[int]) -> set[int]:
    """Scores the new wins and those whose tier has changed. Returns their players."""
    wins = Game.objects.filter(ON_THE_BOARD, daily=daily_id)
    rows = wins.values_list("pk", "player_id", "time_ms", "points")
    top = list(rows.order_by("time_ms")[: TIERS[-1][0]])
    # A tier takes in every win that is no slower than the one at its last rank.
    edges = [top[last - 1][2] or 0 for last, _ in TIERS if last <= len(top)]
    worth = [*(points for _, points in TIERS), ANY_WIN]
    concerned = set(top)
    if len(edges) == len(TIERS):
        fallen = Q(time_ms__gt=edges[-1], points__in=worth[:-1])
        for which in (Q(pk__in=new), Q(time_ms=edges[-1]), fallen):
            concerned.update(rows.filter(which))
    due, players, added = defaultdict(list), set(), 0
    for game_id, player_id, time_ms, points in concerned:
        if points != (owed := worth[bisect_left(edges, time_ms or 0)]) and (
            points or game_id in new
        ):
            due[owed].append(game_id)
            players.add(player_id)
            added += points is None
    for points, ids in due.items():
        Game.objects.filter(pk__in=ids).update(points=points)
    if not Tally.objects.filter(daily=daily_id).update(scored=F("scored") + added, is_stale=False):
        Tally.objects.create(daily_id=daily_id, scored=added)
    return players


def restate(players: Collection[int], dates: Collection[dt.date], into: int | None = None) -> None:
    """Recomputes these players' standings for these dates' weeks and months, and for all time.

    `into` credits all the points to that one player, for a merge.
    """
    if not (players and dates):
        return
    periods = {name(date) for date in dates for name in (week_of, month_of)}
    near = DailyDeal.objects.filter(date__range=(min(dates) - _MONTH, max(dates) + _MONTH))
    counts_in = {
        daily_id: shared
        for daily_id, date in near.values_list("pk", "date")
        if (shared := periods & {week_of(date), month_of(date)})
    }
    attempts = Game.objects.filter(kind=Kind.ATTEMPT, daily__in=counts_in, player__in=players)
    days = defaultdict(list)
    for player_id, daily_id, points in attempts.values_list("player_id", "daily_id", "points"):
        for period in counts_in[daily_id] if points else ():
            days[into or player_id, period].append(points or 0)
    theirs = Standing.objects.filter(player__in=players)
    theirs.filter(period__in=[*periods, ALL_TIME]).delete()
    Standing.objects.bulk_create(
        Standing(player_id=player_id, period=period, points=total_of(period, each), wins=len(each))
        for (player_id, period), each in days.items()
    )
    # Sum the monthly standings, to avoid rereading all of a player's games.
    months = theirs.exclude(period__contains="W").values_list("player")
    Standing.objects.bulk_create(
        Standing(player_id=player_id, period=ALL_TIME, points=points, wins=wins)
        for player_id, points, wins in months.annotate(Sum("points"), Sum("wins"))
    )
