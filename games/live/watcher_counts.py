"""The number of watchers of each game across all servers, sent to the sockets that ask for it."""

import asyncio
import secrets
import time
from collections import Counter, defaultdict
from typing import Any

from games.live.hub import WATCHER_COUNTS, Hub
from games.live.messages import WatchersMessage
from games.live.runtime import keep_running, singleton
from games.live.socket import Socket

TICK_S = 1.0
_REPEAT_S = 5.0
_FORGET_S = 12.0


class WatcherCounts:
    def __init__(self) -> None:
        self._server = secrets.token_hex(8)
        self._here: Counter[int] = Counter()
        self._elsewhere: dict[str, tuple[float, dict[int, int]]] = {}
        self._totals: Counter[int] = Counter()
        self._curious: dict[int, list[Socket]] = defaultdict(list)
        self._new: list[tuple[int, Socket]] = []
        self._hub = singleton(Hub)
        self._hub.listen(WATCHER_COUNTS, self._hear)
        keep_running("watcher count", self._keep_count)

    def count(self, game_id: int, change: int) -> None:
        self._here[game_id] += change
        if not self._here[game_id]:
            del self._here[game_id]

    def subscribe(self, game_id: int, socket: Socket) -> None:
        """A new socket is sent the count at the next tick, if the count is above zero."""
        self._curious[game_id].append(socket)
        self._new.append((game_id, socket))

    def unsubscribe(self, game_id: int, socket: Socket) -> None:
        self._curious[game_id].remove(socket)
        if not self._curious[game_id]:
            del self._curious[game_id]

    def _frame(self, game_id: int) -> str:
        return WatchersMessage(count=self._totals[game_id]).frame()

    def _hear(self, news: Any) -> None:
        server, counts = news
        self._elsewhere[server] = time.monotonic(), dict(counts)

    async def _keep_count(self) -> None:
        told: dict[int, int] = {}
        told_at = 0.0
        while True:
            await asyncio.sleep(TICK_S)
            now = time.monotonic()
            # Resend periodically: news can be lost, and other servers expire old counts.
            if self._here != told or (told and now - told_at >= _REPEAT_S):
                told, told_at = dict(self._here), now
                self._hub.tell_others(WATCHER_COUNTS, [self._server, list(told.items())])
            self._elsewhere = {s: n for s, n in self._elsewhere.items() if now - n[0] < _FORGET_S}
            before, self._totals = self._totals, self._here.copy()
            for _, counts in self._elsewhere.values():
                self._totals.update(counts)
            await self._tell({game_id for game_id, _ in before.items() ^ self._totals.items()})

    async def _tell(self, changed: set[int]) -> None:
        new, self._new = self._new, []
        for game_id, socket in new:
            if self._totals[game_id] and game_id not in changed:
                await socket.say(self._frame(game_id))
        for game_id in changed:
            frame = self._frame(game_id)
            for socket in list(self._curious.get(game_id, ())):
                await socket.say(frame)
