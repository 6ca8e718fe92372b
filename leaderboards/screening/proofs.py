"""A ranked win is proven when its player has won a sprint nearly as fast, at about that time."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef, QuerySet

from games.engine import RuleSet
from games.kinds import Kind
from games.models import Game

BEFORE = timedelta(days=30)
AFTER = timedelta(days=7)


def proving_ms(time_ms: int) -> int:
    """The slowest sprint that proves this time."""
    return time_ms * 3 // 2


def needs_proof(win: Game) -> bool:
    par = win.daily.par if win.daily else 0
    return (win.time_ms or 0) < settings.UNPROVEN_MS_PER_MOVE * par


def is_proved() -> Exists:
    """An annotation for ranked wins: whether a sprint proves the win."""
    return Exists(_proofs(*map(OuterRef, ("player", "rules", "started_at", "time_ms"))))


def rules_to_prove(player_id: int, now: datetime) -> RuleSet | None:
    """The rule set of the player's latest win that is held until a sprint proves it."""
    held = Game.objects.filter(player=player_id, bar=Game.Bar.HELD, hold=Game.Hold.UNPROVEN)
    win = held.filter(started_at__gte=now - AFTER).order_by("started_at").last()
    return win.rule_set if win else None


def first_proof(win: Game) -> Game | None:
    sprints = _proofs(win.player_id, win.rules, win.started_at, win.time_ms)
    return sprints.order_by("started_at").first()


def _proofs(player: Any, rules: Any, started_at: Any, time_ms: Any) -> QuerySet[Game]:
    """The sprints that prove a win, which is given as values or as references to its columns."""
    return Game.objects.filter(
        player=player,
        kind=Kind.SPRINT,
        outcome=Game.Outcome.WON,
        bar="",
        void="",
        by_program=False,
        rules=rules,
        started_at__gte=started_at - BEFORE,
        started_at__lte=started_at + AFTER,
        time_ms__lte=time_ms * 3 / 2,
    )


def restate(player_id: int, times: Collection[datetime]) -> set[int]:
    """Updates `is_proven` on the player's wins near these times, and releases newly proven ones.

    Returns the ids of the dailies whose boards have changed.
    """
    wins = Game.objects.filter(
        player=player_id,
        kind=Kind.ATTEMPT,
        by_program=False,
        outcome=Game.Outcome.WON,
        started_at__range=(min(times) - AFTER, max(times) + BEFORE),
    )
    rows = wins.annotate(proved=is_proved()).values_list("pk", "daily", "is_proven", "proved")
    changed = {pk: daily_id for pk, daily_id, is_marked, proved in rows if is_marked != proved}
    Game.objects.filter(pk__in=changed).update(is_proven=~F("is_proven"))
    waiting = wins.filter(bar=Game.Bar.HELD, hold=Game.Hold.UNPROVEN, is_proven=True)
    return {*changed.values(), *release(waiting)}


def release(held: QuerySet[Game]) -> set[int]:
    """Lifts the hold on these wins, and returns the ids of their dailies."""
    rows = list(held.values_list("pk", "daily", "player__is_active"))
    for pk, _, is_active in rows:
        Game.objects.filter(pk=pk).update(bar="" if is_active else Game.Bar.BANNED, hold="")
    return {daily_id for _, daily_id, _ in rows}
