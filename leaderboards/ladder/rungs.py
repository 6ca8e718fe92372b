"""Keeps the stored ladders in step with the sprints. Every caller holds the scoring lock."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from games.live.hub import LADDERS, announce
from leaderboards.ladder.averages import SPAN, average_of, counted
from leaderboards.models import Band, Rung


def restate(players: Collection[int], now: datetime) -> None:
    if players:
        _replace(players, worked_out(players, now))


def remove(player: Player) -> None:
    _replace([player.pk], [])


def worked_out(players: Collection[int], now: datetime) -> list[Rung]:
    active = Player.objects.filter(pk__in=players, is_active=True).values_list("pk", flat=True)
    rungs = []
    for (player_id, rules), sprints in counted(list(active), now).items():
        if (average_ms := average_of(sprints)) is not None:
            best = min(sprints, key=lambda sprint: sprint.time_ms)
            rungs.append(
                Rung(
                    player_id=player_id,
                    rules=rules,
                    average_ms=average_ms,
                    best_ms=best.time_ms,
                    best_game=best.game,
                    sprints=len(sprints),
                    until=sprints[-1].started_at + SPAN,
                )
            )
    return rungs


def _replace(players: Collection[int], new: list[Rung]) -> None:
    old = Rung.objects.filter(player__in=players)
    changes = Counter((rung.rules, rung.average_ms // 1000) for rung in new)
    changes.subtract((rules, ms // 1000) for rules, ms in old.values_list("rules", "average_ms"))
    if not changes:
        return
    old.delete()
    Rung.objects.bulk_create(new)
    for (rules, second), change in changes.items():
        band = {"rules": rules, "second": second}
        if change and not Band.objects.filter(**band).update(rungs=F("rungs") + change):
            Band.objects.create(**band, rungs=change)
    transaction.on_commit(partial(announce, LADDERS, 0))
