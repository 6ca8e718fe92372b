"""An event's phase, derived from its own times and those of its latest round."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from django.db.models import Max

from friends.models import Event
from games.models import Race

Phase: TypeAlias = Literal["lobby", "countdown", "running", "break", "finished"]

BREAK = timedelta(seconds=60)
AFTER_A_PAUSE = timedelta(seconds=10)


class Stand(NamedTuple):
    phase: Phase
    round: int
    """The number of the latest round to have begun, or 0."""
    race: Race | None
    due_at: datetime | None = None
    """When the next countdown begins, unless the event is paused."""


def stand_of(event: Event, now: datetime) -> Stand:
    latest = event.rounds.select_related("race").order_by("-number").first()
    number, race = (latest.number, latest.race) if latest else (0, None)
    if event.ended_at:
        return Stand("finished", number, race)
    held = [event.not_before] if event.not_before else []
    if race is None:
        return Stand("lobby", 0, None, max([event.starts_at, *held]))
    if (phase := race.phase_at(now)) != "finished":
        return Stand(phase, number, race)
    if number >= event.round_count or event.is_cancelled:
        return Stand("finished", number, race)
    return Stand("break", number, race, max([end_of(race, now) + BREAK, *held]))


def end_of(race: Race, now: datetime) -> datetime:
    """When a finished race ended."""
    starts_at, ends_at = race.starts_at or now, race.ends_at or now
    if race.racers.filter(game__outcome="").exists():
        return ends_at
    last_ms = race.racers.aggregate(last=Max("game__time_ms"))["last"] or 0
    return min(starts_at + timedelta(milliseconds=last_ms), ends_at, now)
