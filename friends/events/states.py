"""An event as anyone with its link may see it. It holds no card."""

import datetime as dt

from pydantic import BaseModel

from accounts.models import Player
from friends.events.actions import is_organiser
from friends.events.phases import Phase, Stand
from friends.events.schedule import advance
from friends.events.tables import EventRow, RoundResult, results_of
from friends.models import Event
from games.races import states as races


class EventState(BaseModel):
    id: str
    name: str
    code: str | None
    phase: Phase
    round: int
    """The number of the latest round to have begun, or 0."""
    rounds: int
    minutes: int
    rules: str
    difficulty: str
    starts_at: dt.datetime
    next_at: dt.datetime | None
    """When this phase is due to end. A round ends sooner once everyone has finished."""
    paused: bool
    locked: bool
    cancelled: bool
    weekly: bool
    revision: int
    """How many times the event has been edited."""
    race: str | None
    """The id of the latest round's race."""
    racers: list[races.RacerState]
    """Empty unless a round is running."""
    table: list[EventRow]
    results: list[RoundResult]


class ViewedEvent(EventState):
    game: str | None
    """The id of the viewer's game in the latest round, once its countdown is over."""
    seat: int | None
    removed: bool
    organiser: bool
    now: dt.datetime


def state_of(event: Event, now: dt.datetime) -> EventState:
    """The event's public state. Never waits for the solver."""
    return _state(event, advance(event, now, may_deal=False), now)


def viewed_event(viewer: Player | None, event: Event, now: dt.datetime) -> ViewedEvent:
    stand, game = advance(event, now), None
    entrant = event.entrants.filter(player=viewer).first() if viewer else None
    if entrant and stand.race and stand.race.starts_at and stand.race.starts_at <= now:
        own = stand.race.racers.filter(player=viewer)
        game = own.values_list("game__public_id", flat=True).first()
    return ViewedEvent(
        **dict(_state(event, stand, now)),
        game=game,
        seat=entrant.pk if entrant and not entrant.is_removed else None,
        removed=entrant is not None and entrant.is_removed,
        organiser=is_organiser(viewer, event),
        now=now,
    )


def _state(event: Event, stand: Stand, now: dt.datetime) -> EventState:
    race, results = stand.race, results_of(event, now)
    next_at = None if event.is_paused else stand.due_at
    if race and stand.phase in ("countdown", "running"):
        next_at = race.starts_at if stand.phase == "countdown" else race.ends_at
    return EventState(
        id=event.public_id,
        name=event.name,
        code=event.code,
        phase=stand.phase,
        round=stand.round,
        rounds=event.round_count,
        minutes=event.minutes,
        rules=event.rules,
        difficulty=event.difficulty,
        starts_at=event.starts_at,
        next_at=next_at,
        paused=event.is_paused,
        locked=event.is_locked,
        cancelled=event.is_cancelled,
        weekly=event.weekly_at is not None,
        revision=event.revision,
        race=race.public_id if race else None,
        racers=races.state_of(race, now).racers if race and stand.phase == "running" else [],
        table=results.table,
        results=results.rounds,
    )
