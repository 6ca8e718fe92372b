"""Keeps a racer present in a lobby for as long as their socket is open."""

import asyncio
import secrets
from contextlib import suppress

from django.utils import timezone

from accounts.models import Player
from core.refusals import Refusal
from games.live.runtime import STORAGE_DOWN, read, spawn
from games.models import Race
from games.races import actions, presence

RENEW_S = presence.BRIEF.total_seconds() / 3
RELOAD_S = 3.0
"""Among friends, a closed socket counts for this long, so that a reload loses nobody the race."""


class Attendance:
    def __init__(self, player: Player, race: Race) -> None:
        self._player, self._race = player, race
        self._source = secrets.token_hex(8)
        self._has_left = asyncio.Event()

    async def begin(self) -> None:
        await read(actions.arrive, self._player, self._race, self._source, timezone.now())
        spawn(self._stay())

    def end(self) -> None:
        self._has_left.set()

    async def _stay(self) -> None:
        while not self._race.starts_at:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_left.wait(), RENEW_S)
            if self._has_left.is_set():
                await self._depart()
                return
            with suppress(Refusal, *STORAGE_DOWN):
                await read(self._renew)

    async def _depart(self) -> None:
        """A closed socket outweighs the racer's earlier calls, but not their other sockets."""
        with suppress(Refusal, *STORAGE_DOWN):
            await read(actions.depart, self._race, self._source, presence.CALL)
            await asyncio.sleep(0 if self._race.is_open else RELOAD_S)
            await read(actions.depart, self._race, self._source, self._source)

    def _renew(self) -> None:
        """The player may also have joined since the socket opened, or come back from `away`."""
        now = timezone.now()
        if presence.renew(self._source, now):
            return
        self._race = actions.find_race(self._race.public_id)
        if self._race.racers.filter(player=self._player).exclude(seen_at=None).exists():
            actions.arrive(self._player, self._race, self._source, now)
