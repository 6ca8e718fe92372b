"""The rooms of one process, and the polling that keeps them current if news is lost."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

from django.db import connection
from django.utils import timezone

from games import metrics
from games.actions.pauses import PAUSE_COLUMNS
from games.kinds import Kind
from games.live.hub import CLOCKS, ENTRIES, LIMITS, PLAYERS, Hub
from games.live.ledger import Ledger
from games.live.room import Room
from games.live.runtime import STORAGE_DOWN, before_shut_down, keep_running, read, singleton
from games.live.writer import Writer
from games.models import Game

EXPIRY_CHECK_S = 1.0
REPAIR_S = 3.0
_GAMES_PER_QUERY = 250
_CHECKS_AT_ONCE = 250
_SHUT_DOWN_S = 5
_pause_of = attrgetter(*PAUSE_COLUMNS)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[int, Room] = {}
        self.is_closing = False
        singleton(Hub).listen(ENTRIES, self._hear)
        singleton(Hub).listen(CLOCKS, self._hear_of_clock)
        singleton(Hub).listen(LIMITS, self._hear_of_limits)
        singleton(Hub).listen(PLAYERS, self._hear_of_player)
        # Create the writer first, so that it closes after the rooms that write through it.
        singleton(Writer)
        before_shut_down(self._close)
        keep_running("expiry", self._watch_expiry)
        keep_running("repair", self._repair)
        metrics.ROOMS.set_function(lambda: len(self._rooms))
        # Copied first, since metrics are read on another thread.
        metrics.QUEUED.labels("rooms").set_function(
            lambda: sum(room.backlog for room in self._rooms.copy().values())
        )

    def of(self, game: Game) -> Room:
        """Gets or creates the game's room. The caller must join it before its next await."""
        if game.pk not in self._rooms:
            self._rooms[game.pk] = Room(Ledger(game), self._forget)
        self._rooms[game.pk].renew(game)
        return self._rooms[game.pk]

    def _forget(self, room: Room) -> None:
        if self._rooms.get(room.ledger.game.pk) is room:
            del self._rooms[room.ledger.game.pk]

    def _hear(self, entries: Sequence[tuple[int, int, str, int]]) -> None:
        for game_id, seq, move, elapsed_ms in entries:
            if room := self._rooms.get(game_id):
                room.hear(seq, (move, elapsed_ms))

    def _hear_of_clock(self, game_id: int) -> None:
        if room := self._rooms.get(game_id):
            room.hear_of_clock()

    def _hear_of_limits(self, _: int) -> None:
        for room in self._rooms.values():
            if room.ledger.game.kind == Kind.RACE:
                room.hear_of_clock()

    def _hear_of_player(self, player_id: int) -> None:
        for room in self._rooms.values():
            if room.watchers and room.ledger.game.player_id == player_id:
                room.readmit_watchers()

    async def _watch_expiry(self) -> None:
        while True:
            await asyncio.sleep(EXPIRY_CHECK_S)
            now = timezone.now()
            for count, room in enumerate(list(self._rooms.values()), 1):
                room.check_expiry(now)
                if not count % _CHECKS_AT_ONCE:
                    await asyncio.sleep(0)

    async def _repair(self) -> None:
        """Polls for missed entries, since no later message reveals that the last one was lost."""
        while True:
            ids = [key for key, room in self._rooms.items() if not room.ledger.state.is_over]
            starts = range(0, len(ids), _GAMES_PER_QUERY)
            if not starts:
                await asyncio.sleep(REPAIR_S)
            for start in starts:
                with suppress(*STORAGE_DOWN):
                    for news in await read(_ends, ids[start : start + _GAMES_PER_QUERY]):
                        self._bring_up(*news)
                # Spread the queries out, since a burst of them would delay moves.
                await asyncio.sleep(REPAIR_S / len(starts))

    def _bring_up(
        self, game_id: int, seq: int | None, is_watchable: bool, *pause: int | None
    ) -> None:
        if room := self._rooms.get(game_id):
            if room.watchers and not is_watchable and not room.ledger.is_over(timezone.now()):
                room.readmit_watchers()
            room.hear(seq or 0)
            if pause != _pause_of(room.ledger.game):
                room.hear_of_clock()

    async def _close(self) -> None:
        self.is_closing = True
        crowd = sum(len(room.sockets()) for room in self._rooms.values())
        if closing := [room.send_away(crowd) for room in self._rooms.values()]:
            await asyncio.wait(closing, timeout=_SHUT_DOWN_S)


def _ends(game_ids: list[int]) -> list[tuple[Any, ...]]:
    # Raw SQL, since `pk__in`'s parameters would cost a fifteenth of a busy server's CPU.
    ids = ",".join(f"{game_id:d}" for game_id in game_ids)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT g.id, (SELECT max(seq) FROM games_move WHERE game_id = g.id), p.is_watchable,"
            f" {', '.join(PAUSE_COLUMNS)}"
            f" FROM games_game g JOIN accounts_player p ON p.id = g.player_id WHERE g.id IN ({ids})"
        )
        return list(cursor.fetchall())
