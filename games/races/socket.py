"""`/ws/races/{id}`: everyone's progress, at most four times a second."""

from functools import partial
from typing import Literal

from django.utils import timezone

from accounts.guests import player_of_cookies
from games.live import feeds
from games.live.hub import RACES
from games.live.runtime import read
from games.live.socket_messages import Message
from games.models import Race
from games.races.actions import MAX_RACERS, find_race
from games.races.attending import Attendance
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
    """Sends at most four messages a second. Keeps a racer present in a lobby, unless `?away=1`."""

    sends = (RaceMessage,)

    _attendance: Attendance | None = None

    async def enter(self, **route: str) -> None:
        race = await read(find_race, route["race_id"])
        may_attend = not self.is_set("away") and (self.token is None or self.token.may_play)
        if may_attend and not race.starts_at:
            await self._attend(race)
        is_crowded = await read(race.racers.count) > MAX_RACERS
        pace = feeds.Pace(CROWDED_INTERVAL_S if is_crowded else INTERVAL_S, _until_next_phase)
        await self.follow(RACES, race.pk, None, partial(_message, race.public_id), pace)

    async def _attend(self, race: Race) -> None:
        if player := await read(player_of_cookies, self.scope["cookies"]):
            self.follow_login(player)
            self._attendance = Attendance(player, race)
            await self._attendance.begin()

    def leave(self) -> None:
        if self._attendance:
            self._attendance.end()
        super().leave()
