"""`/ws/events/{id}`: an event's phase, progress and table, at most once a second."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from django.utils import timezone

from friends.events.actions import find_event
from friends.events.states import state_of
from games.live import feeds
from games.live.hub import EVENTS
from games.live.runtime import read

_INTERVAL_S = 1.0


def _message(public_id: str) -> dict[str, object]:
    state = state_of(find_event(public_id), timezone.now())
    return {"type": "event", **state.model_dump(mode="json")}


def _until_due(message: Mapping[str, Any]) -> float:
    """Moves are news of the round's race, so a running event just looks again."""
    if message["phase"] == "running":
        return 0
    if message["next_at"] is None:
        return feeds.RECHECK_S
    left = datetime.fromisoformat(message["next_at"]) - timezone.now()
    return max(0, left.total_seconds())


class EventSocket(feeds.FeedSocket):
    async def enter(self, **route: str) -> None:
        event = await read(find_event, route["event_id"])
        pace = feeds.Pace(_INTERVAL_S, _until_due)
        await self.follow(EVENTS, event.pk, None, partial(_message, event.public_id), pace)
