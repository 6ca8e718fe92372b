"""`/ws/races/{id}`: everyone's progress, at most four times a second."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from django.utils import timezone

from games.live import feeds
from games.live.hub import RACES
from games.live.runtime import read
from games.races.actions import MAX_RACERS, find_race
from games.races.states import state_of

INTERVAL_S = 0.25
CROWDED_INTERVAL_S = 1.0
"""For an event's round that is larger than any other race."""


def _message(public_id: str) -> dict[str, object]:
    state = state_of(find_race(public_id), timezone.now())
    return {"type": "race", **state.model_dump(mode="json")}


def _until_next_phase(message: Mapping[str, Any]) -> float:
    """No news comes when a countdown or the time limit runs out."""
    edge = {"countdown": "starts_at", "running": "ends_at"}.get(message["phase"])
    if edge is None:
        return feeds.RECHECK_S
    return (datetime.fromisoformat(message[edge]) - timezone.now()).total_seconds()


class RaceSocket(feeds.FeedSocket):
    async def enter(self, **route: str) -> None:
        race = await read(find_race, route["race_id"])
        is_crowded = await read(race.racers.count) > MAX_RACERS
        pace = feeds.Pace(CROWDED_INTERVAL_S if is_crowded else INTERVAL_S, _until_next_phase)
        await self.follow(RACES, race.pk, None, partial(_message, race.public_id), pace)
