"""Ends a race early when the only unfinished racers never opened their tables."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.models import Game, Move, Race
from games.races.actions import changing

PATIENCE = timedelta(seconds=30)


def absentees(race: Race, now: datetime) -> set[int]:
    """The racers who have neither opened their table nor moved."""
    if race.starts_at is None or now < race.starts_at + PATIENCE:
        return set()
    unmoved = race.racers.filter(~Exists(Move.objects.filter(game=OuterRef("game"))))
    return set(unmoved.exclude(seen_at__gte=race.starts_at).values_list("pk", flat=True))


def stop_waiting(race: Race, now: datetime) -> None:
    """Ends the race now if every racer who came has finished."""
    with changing(race):
        absent = absentees(race, now)
        came = race.racers.exclude(pk__in=absent)
        is_running = race.phase_at(now) == "running"
        if is_running and came.exists() and not came.filter(game__outcome="").exists():
            race.ends_at = now
            race.save(update_fields=["ends_at"])
            games = race.racers.filter(pk__in=absent).values("game")
            Game.objects.filter(pk__in=games).update(expires_at=now)


def end_if_deserted(race: Race, now: datetime) -> None:
    """A cheap check before `stop_waiting`, which usually costs one query and takes no lock."""
    if race.starts_at is None or now < race.starts_at + PATIENCE:
        return
    is_playing = race.racers.filter(game__outcome="", seen_at__gte=race.starts_at).exists()
    if not is_playing and race.racers.exclude(game__outcome="").exists():
        stop_waiting(race, now)
