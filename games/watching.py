"""What is being played now, as far as a viewer may watch it."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel

from accounts.guests import viewer
from accounts.models import Player
from core.scopes import token_scope
from games import visibility
from games.kinds import Kind
from games.models import Game, Move, Race, Racer
from games.races.progress import states_of

MAX_ATTEMPTS = 24
MAX_RACES = 12
IDLE_MS = 10 * 60_000
"""An attempt stays open all day, but counts as idle after this long without a move."""
STILL_MS = 30_000
"""Watch's table takes no game that has gone this long without a move."""
_CANDIDATES = 200
_NAMES = 4

router = Router(tags=["races"])


class LiveAttempt(BaseModel):
    game: str
    name: str
    progress: int


class LiveRace(BaseModel):
    id: str
    rules: str
    title: str
    racers: int
    names: list[str]
    """The first few racers who allow watchers."""
    left_ms: int


class LiveNow(BaseModel):
    attempts: list[LiveAttempt]
    locked: bool
    """Whether today's attempts are left out, as spoilers."""
    races: list[LiveRace]


@router.get("/live", response=LiveNow)
@token_scope("read")
def live(request: HttpRequest) -> LiveNow:
    """The latest ranked attempts and running races that the caller may watch."""
    return live_now(viewer(request), timezone.now())


def live_now(player: Player | None, now: datetime) -> LiveNow:
    attempts, locked = visibility.watchable_attempts(player, now)
    races = visibility.watchable_races(player, now)
    return LiveNow(attempts=_attempts(attempts, now), locked=locked, races=_races(races, now))


def attempts_moving(player: Player | None, now: datetime) -> list[Game]:
    """The attempts that the player may watch and that have just moved, latest first."""
    attempts, _ = visibility.watchable_attempts(player, now)
    return _moving(attempts.filter(clock_waits=False), now, STILL_MS)


def racers_moving(player: Player | None, now: datetime) -> list[Game]:
    """One moving table of each race that the player may watch, once its delay has passed."""
    races = visibility.watchable_races(player, now - visibility.RACE_DELAY).filter(ends_at__gt=now)
    latest = list(races.order_by("-starts_at").values_list("pk", flat=True)[:MAX_RACES])
    tables = Game.objects.filter(race__in=latest, kind=Kind.RACE, outcome="")
    willing = tables.filter(player__is_watchable=True, player__is_active=True)
    return list({game.race_id: game for game in _moving(willing, now, STILL_MS)}.values())


def _moving(games: QuerySet[Game], now: datetime, idle_ms: int) -> list[Game]:
    last_entry = Move.objects.filter(game=OuterRef("pk")).order_by("-seq").values("elapsed_ms")[:1]
    latest = (
        games.select_related("player", "daily", "race")
        .annotate(moved_ms=Coalesce(Subquery(last_entry), 0))
        .order_by("-pk")[:_CANDIDATES]
    )
    return [game for game in latest if game.elapsed_ms(now) - game.moved_ms < idle_ms]


def _attempts(attempts: QuerySet[Game], now: datetime) -> list[LiveAttempt]:
    games = _moving(attempts, now, IDLE_MS)
    states = states_of(games[:MAX_ATTEMPTS])
    return [
        LiveAttempt(game=game.public_id, name=game.player.name, progress=states[game.pk].progress)
        for game in games[:MAX_ATTEMPTS]
    ]


def _races(running: QuerySet[Race], now: datetime) -> list[LiveRace]:
    races = list(running.order_by("-starts_at")[:MAX_RACES])
    racers = Racer.objects.filter(race__in=races).order_by("pk")
    rows = list(racers.values_list("race", "player__name", "player__is_watchable"))
    return [
        LiveRace(
            id=race.public_id,
            rules=race.rules,
            title=race.rule_set.title,
            racers=sum(pk == race.pk for pk, _, _ in rows),
            names=[name for pk, name, is_shown in rows if pk == race.pk and is_shown][:_NAMES],
            left_ms=((race.ends_at or now) - now) // timedelta(milliseconds=1),
        )
        for race in races
    ]
