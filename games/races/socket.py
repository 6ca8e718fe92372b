"""`/ws/races/{id}`: everyone's progress, at most four times a second."""

from functools import partial
from typing import Literal

from django.utils import timezone

from games.live import feeds
from games.live.hub import RACES
from games.live.runtime import read
from games.live.socket_messages import Message
from games.races.actions import MAX_RACERS, find_race
from games.races.states import RaceState, state_of

INTERVAL_S = 0.25
CROWDED_INTERVAL_S = 1.0
"""The interval for an event's round with more than `MAX_RACERS` racers."""


class RaceMessage(RaceState, Message):
    """A race's phase, and everyone's progress."""

    type: Literal["race"] = "race"


def _message(public_id: str) -> RaceMessage:
    state = state_of(find_race(public_id), timezone.now())
    return RaceMessage(**dict(state))


def _until_next_phase(race: RaceMessage) -> float:
    """The seconds until the countdown or time limit ends, which sends no notification."""
    edge = {"countdown": race.starts_at, "running": race.ends_at}.get(race.phase)
    if edge is None:
        return feeds.RECHECK_S
    return (edge - timezone.now()).total_seconds()


class RaceSocket(feeds.FeedSocket):
    """Sends at most four messages a second."""

    sends = (RaceMessage,)

    async def enter(self, **route: str) -> None:
        race = await read(find_race, route["race_id"])
        is_crowded = await read(race.racers.count) > MAX_RACERS
        pace = feeds.Pace(CROWDED_INTERVAL_S if is_crowded else INTERVAL_S, _until_next_phase)
        await self.follow(RACES, race.pk, None, partial(_message, race.public_id), pace)
