"""Adds finished games to the boards, after their last move has been acknowledged.

Settling screens ranked wins, proves them, and recomputes averages. A reader settles their own
pending games, and a background job settles the rest each second.
"""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from core import lanes
from core.locks import lock, short_transaction
from games import uptime
from games.kinds import ON_A_BOARD, Kind
from games.live.hub import BOARDS, announce
from games.models import Game
from leaderboards.ladder import rungs
from leaderboards.models import Resemblance, Rung
from leaderboards.screening import copies, proofs
from leaderboards.standings import scoring

AT_ONCE = 25
# Kept small because on SQLite a transaction blocks moves.
_IN_A_TRANSACTION = 5
_UNCHECKED = Q(bar=Game.Bar.HELD, hold=Game.Hold.CHECKING)


def reopen(games: QuerySet[Game]) -> None:
    """Queues games to be settled again. Call it in the transaction that changes them."""
    games.filter(kind__in=ON_A_BOARD, is_pending=False).update(is_pending=True)


def catch_up(now: datetime) -> None:
    while _is_behind(now):
        _settle_some(now)


def freshen(reader: Player | None = None) -> None:
    """Settles the reader's own games, so that they see their result and wait for nobody else's.

    Under another ASGI server there is no background job, so a reader settles a batch of anyone's.
    """
    now = timezone.now()
    with suppress(lanes.Busy):
        if not uptime.has_timed_jobs():
            if _is_behind(now):
                _settle_some(now)
        elif reader and (ids := _latest(_due(now).filter(player=reader))):
            _settle_games(ids, now)


def _due(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(~Q(outcome="") | Q(expires_at__lte=now), is_pending=True)


def _aged(now: datetime) -> QuerySet[Rung]:
    return Rung.objects.filter(until__lte=now)


def _is_behind(now: datetime) -> bool:
    games = _due(now).values_list("pk", flat=True)
    return bool(games.union(_aged(now).values_list("pk", flat=True), all=True)[:1])


def _latest(games: QuerySet[Game]) -> list[int]:
    """The latest first, since their players are the ones who are looking."""
    return list(games.order_by("-pk").values_list("pk", flat=True)[:AT_ONCE])


def _settle_some(now: datetime) -> None:
    with lanes.SETTLING.turn():
        _settle_games(_latest(_due(now)), now)


def _settle_games(ids: list[int], now: datetime) -> None:
    copies.trace_finished(ids, now)
    copied = _copies_among(ids, now)
    # Run at least once: even with no game due, averages may have expired.
    for start in range(0, len(ids) or 1, _IN_A_TRANSACTION):
        with short_transaction():
            _settle(ids[start : start + _IN_A_TRANSACTION], copied, now)


def _settle(ids: list[int], copied: dict[int, Resemblance | None], now: datetime) -> None:
    scoring.take_turn()
    games = Game.objects.filter(pk__in=lock(_due(now).filter(pk__in=ids)))
    boards = _check(games, copied)
    settled = games.exclude(_UNCHECKED)
    times, sprinters = defaultdict(list), set()
    for player_id, kind, at in settled.values_list("player", "kind", "started_at"):
        times[player_id].append(at)
        sprinters |= {player_id} if kind == Kind.SPRINT else set()
    settled.update(is_pending=False)
    for player_id, moments in times.items():
        boards |= proofs.restate(player_id, moments)
    rungs.restate(
        {*sprinters, *_aged(now).values_list("player", flat=True)[:_IN_A_TRANSACTION]}, now
    )
    for daily_id in boards:
        transaction.on_commit(partial(announce, BOARDS, daily_id))


def _copies_among(ids: list[int], now: datetime) -> dict[int, Resemblance | None]:
    """The resemblance or None for each win that could be checked. Slow, so it takes no lock."""
    by_daily = defaultdict(list)
    unchecked = Game.objects.filter(_UNCHECKED, pk__in=ids, daily__isnull=False)
    for win in unchecked.select_related("daily"):
        by_daily[win.daily].append(win)
    verdicts: dict[int, Resemblance | None] = {}
    for daily, wins in by_daily.items():
        if daily and (found := copies.among(daily, wins, now)) is not None:
            verdicts |= {win.pk: found.get(win.pk) for win in wins}
    return verdicts


def _check(games: QuerySet[Game], copied: dict[int, Resemblance | None]) -> set[int]:
    """Holds or releases each checked win. Returns the ids of the dailies that have new wins."""
    boards = set()
    for win in games.filter(_UNCHECKED, pk__in=copied).select_related("daily"):
        row = Game.objects.filter(pk=win.pk)
        # A merge can turn an attempt into practice while it is being played.
        if win.ranked and (resemblance := copied[win.pk]):
            # The original game may have been deleted meanwhile.
            resemblance.original = Game.objects.filter(pk__in=[resemblance.original_id]).first()
            resemblance.save()
            row.update(hold=Game.Hold.COPY)
        elif win.ranked and proofs.needs_proof(win):
            row.update(hold=Game.Hold.UNPROVEN)
        else:
            boards |= proofs.release(row)
    return boards
