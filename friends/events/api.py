from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, StrictBool

from accounts.guests import sender, viewer, viewer_or_new_guest
from core import limits
from core.refusals import refuses
from core.scopes import token_scope
from friends.events import actions, codes, lists
from friends.events.actions import EVENT_READ_RATE
from friends.events.states import ViewedEvent, viewed_event
from friends.events.zones import zone_named
from friends.models import Event
from games.races.api import Pairing

router = Router(tags=["events"])


class NewEvent(Pairing):
    name: str
    starts_at: AwareDatetime | None = None
    """The start time, with its offset from UTC. By default, 15 minutes from now."""
    rounds: Annotated[int, Field(ge=1, le=actions.MAX_ROUNDS)] = actions.DEFAULT_ROUNDS
    minutes: Annotated[int, Field(ge=1, le=60)] = actions.DEFAULT_MINUTES
    difficulty: Literal["winnable", "easy", "medium", "hard", "any"] = "winnable"
    time_zone: Annotated[str, Field(max_length=64)] | None = None
    league: Annotated[str, Field(max_length=16)] | None = None
    weekly: StrictBool = False

    def planned(self) -> dict[str, Any]:
        """The fields that were sent, as `Plan` takes them."""
        fields = self.model_dump(exclude_unset=True)
        if "rules" in fields:
            fields["rules"] = self.rule_set()
        if self.time_zone is not None:
            fields["time_zone"] = zone_named(self.time_zone)
        return fields


def _without_defaults(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("default", None)


class EventChanges(NewEvent):
    """A field that is left out keeps its value."""

    model_config = ConfigDict(json_schema_extra=_without_defaults)

    name: str = ""
    starts_at: AwareDatetime | None = None
    """The start time, with its offset from UTC. Null means 15 minutes from now."""


class CreatedEvent(BaseModel):
    id: str
    code: str


class Pausing(Schema):
    paused: StrictBool


class Locking(Schema):
    locked: StrictBool


class Removal(Schema):
    seat: Annotated[int, Field(ge=1, le=2**53)]


def _viewed(request: HttpRequest, event: Event) -> ViewedEvent:
    return viewed_event(viewer(request), event, timezone.now())


@router.post("/events", response=CreatedEvent)
@token_scope("play")
@refuses(401, 409, 429)
def create_event(request: HttpRequest, wanted: NewEvent) -> CreatedEvent:
    """Create an event. The caller is its organiser, and must join it to play."""
    (plan := actions.Plan(**wanted.planned())).check(now := timezone.now())
    event = actions.create(viewer_or_new_guest(request), plan, now)
    return CreatedEvent(id=event.public_id, code=event.code or "")


@router.get("/events", response=list[lists.EventEntry])
@token_scope("read")
@refuses(429)
def own_events(request: HttpRequest) -> list[lists.EventEntry]:
    """The events that the caller organises or has joined, and those of the caller's leagues."""
    EVENT_READ_RATE.spend(limits.address_of(request))
    return lists.events_of(viewer(request))


@router.get("/event-codes/{event_code}", response=CreatedEvent)
@token_scope("read")
@refuses(429)
def event_with_code(request: HttpRequest, event_code: str) -> CreatedEvent:
    """The event that has this code."""
    event = codes.event_with(event_code, limits.address_of(request))
    return CreatedEvent(id=event.public_id, code=event.code or "")


@router.get("/events/{event_id}", response=ViewedEvent)
@token_scope("read")
@refuses(429)
def show_event(request: HttpRequest, event_id: str) -> ViewedEvent:
    """An event's phase and table, and the caller's game once a round is running."""
    EVENT_READ_RATE.spend(limits.address_of(request))
    return _viewed(request, actions.find_event(event_id))


@router.post("/events/{event_id}/edit", response=ViewedEvent)
@token_scope("play")
@refuses(401, 409, 429)
def edit_event(request: HttpRequest, event_id: str, wanted: EventChanges) -> ViewedEvent:
    """For the organiser, until round 1 begins. The link, the code and the players stay."""
    event = actions.find_event(event_id)
    actions.edit(sender(request), event, wanted.planned(), timezone.now())
    return _viewed(request, event)


@router.post("/events/{event_id}/join", response=ViewedEvent)
@token_scope("play")
@refuses(401, 409, 429)
def join_event(request: HttpRequest, event_id: str) -> ViewedEvent:
    """Join an event. A latecomer plays from the next round."""
    event = actions.find_event(event_id)
    actions.join(viewer_or_new_guest(request), event, timezone.now())
    return _viewed(request, event)


@router.post("/events/{event_id}/leave", response=ViewedEvent)
@token_scope("play")
@refuses(401, 409, 429)
def leave_event(request: HttpRequest, event_id: str) -> ViewedEvent:
    """Leave an event. This is allowed only before the caller's first round."""
    actions.leave(sender(request), event := actions.find_event(event_id))
    return _viewed(request, event)


@router.post("/events/{event_id}/start", response=ViewedEvent)
@token_scope("play")
@refuses(401, 409, 429)
def start_round(request: HttpRequest, event_id: str) -> ViewedEvent:
    """For the organiser. Begins the next round's countdown now, unless a round is on."""
    actions.start(sender(request), event := actions.find_event(event_id), timezone.now())
    return _viewed(request, event)


@router.post("/events/{event_id}/pause", response=ViewedEvent)
@refuses(401, 409, 429)
def pause_event(request: HttpRequest, event_id: str, wanted: Pausing) -> ViewedEvent:
    """For the organiser. While it is paused, no round begins by itself."""
    event = actions.find_event(event_id)
    actions.set_paused(sender(request), event, timezone.now(), paused=wanted.paused)
    return _viewed(request, event)


@router.post("/events/{event_id}/lock", response=ViewedEvent)
@refuses(401, 409, 429)
def lock_event(request: HttpRequest, event_id: str, wanted: Locking) -> ViewedEvent:
    """For the organiser. While it is locked, nobody else joins."""
    event = actions.find_event(event_id)
    actions.set_locked(sender(request), event, timezone.now(), locked=wanted.locked)
    return _viewed(request, event)


@router.post("/events/{event_id}/remove", response=ViewedEvent)
@refuses(401, 409, 429)
def remove_player(request: HttpRequest, event_id: str, wanted: Removal) -> ViewedEvent:
    """For the organiser. Removes a player, who can't join again."""
    event = actions.find_event(event_id)
    actions.remove(sender(request), event, wanted.seat, timezone.now())
    return _viewed(request, event)


@router.post("/events/{event_id}/cancel", response=ViewedEvent)
@refuses(401, 409, 429)
def cancel_event(request: HttpRequest, event_id: str) -> ViewedEvent:
    """For the organiser. No round follows, and a weekly event doesn't come again."""
    actions.cancel(sender(request), event := actions.find_event(event_id), timezone.now())
    return _viewed(request, event)
