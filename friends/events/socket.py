"""`/ws/events/{id}`: an event's phase, progress and table, at most once a second."""

from functools import partial
from typing import Literal

from django.utils import timezone

from friends.events.actions import find_event
from friends.events.states import EventState, state_of
from games.live import feeds
from games.live.hub import EVENTS
from games.live.runtime import read
from games.live.socket_messages import Message

_INTERVAL_S = 1.0


class EventMessage(EventState, Message):
    """An event's phase, progress and table."""

    type: Literal["event"] = "event"


def _message(public_id: str) -> EventMessage:
    state = state_of(find_event(public_id), timezone.now())
    return EventMessage(**dict(state))


def _until_due(event: EventMessage) -> float:
    """Seconds until the next refresh. Zero during a round, since moves notify only the race."""
    if event.phase == "running":
        return 0
    if event.next_at is None:
        return feeds.RECHECK_S
    left = event.next_at - timezone.now()
    return max(0, left.total_seconds())


class EventSocket(feeds.FeedSocket):
    """Sends at most one message a second."""

    sends = (EventMessage,)

    async def enter(self, **route: str) -> None:
        event = await read(find_event, route["event_id"])
        pace = feeds.Pace(_INTERVAL_S, _until_due)
        await self.follow(EVENTS, event.pk, None, partial(_message, event.public_id), pace)
