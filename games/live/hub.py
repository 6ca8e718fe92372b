"""Publish and subscribe, within a server and between servers, on one subscription per process.

Delivery is at most once, and Redis may be down. So a notification only speeds up what its
listeners would find anyway by polling the database.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

from games import metrics
from games.live.runtime import before_shut_down, from_thread, keep_running, singleton, spawn
from games.supervision import supervised

logger = logging.getLogger(__name__)

ENTRIES = "entries"
"""Committed entries, each as `[game_id, seq, move, elapsed_ms]`."""
CLOCKS = "clocks"
"""The id of a game whose clock has been stopped or started."""
LIMITS = "limits"
"""An outage may have changed any game's time limit. The payload is always zero."""
BOARDS = "boards"
"""The id of a daily whose board has changed."""
LADDERS = "ladders"
"""Some ladder has changed. The payload is always zero."""
RACES = "races"
"""The id of a race that has changed."""
EVENTS = "events"
"""The id of an event that has changed."""
WATCHER_COUNTS = "watcher_counts"
"""A server's name, and its watchers as `[game_id, count]`."""
PLAYERS = "players"
"""The id of a player who may have been logged out, or may have turned off watchers."""

_GROUP = "news"
_PATIENCE_S = 2
_MAX_UNSENT = 1000


def announce(topic: str, news: Any) -> None:
    """`Hub.publish` for views. Management commands have no hub, so listeners rely on polling."""
    from_thread(lambda: singleton(Hub).publish(topic, news))


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._layer = get_channel_layer()
        self._is_alone = isinstance(self._layer, InMemoryChannelLayer)
        self._channel = ""
        self._unsent: deque[tuple[str, Any]] = deque(maxlen=_MAX_UNSENT)
        self._sending: asyncio.Task[None] | None = None
        self._is_failing = False
        metrics.QUEUED.labels("redis").set_function(lambda: len(self._unsent))
        if not self._is_alone:
            keep_running("news", self._receive)
            before_shut_down(self._finish_sending)

    def listen(self, topic: str, listener: Callable[[Any], None]) -> None:
        self._listeners[topic].append(listener)

    def publish(self, topic: str, news: Any) -> None:
        """Notifies this server and all others. Never blocks and never raises."""
        self._deliver(topic, news)
        self.tell_others(topic, news)

    def tell_others(self, topic: str, news: Any) -> None:
        if self._is_alone:
            return
        self._unsent.append((topic, news))
        if self._sending is None or self._sending.done():
            self._sending = spawn(self._send())

    def _deliver(self, topic: str, news: Any) -> None:
        for listener in self._listeners[topic]:
            with supervised("news"):
                listener(news)

    async def _send(self) -> None:
        while self._unsent:
            message = {"type": "news", "from": self._channel, "items": list(self._unsent)}
            self._unsent.clear()
            try:
                async with asyncio.timeout(_PATIENCE_S):
                    await self._layer.group_send(_GROUP, message)
                self._is_failing = False
            except Exception as error:
                await self._back_off(error)

    async def _finish_sending(self) -> None:
        if self._sending and not self._is_failing:
            await asyncio.wait([self._sending], timeout=_PATIENCE_S)

    async def _receive(self) -> None:
        while True:
            try:
                self._channel = self._channel or await self._layer.new_channel()
                await self._layer.group_add(_GROUP, self._channel)
                while True:
                    message = await self._layer.receive(self._channel)
                    if message["from"] != self._channel:
                        for topic, news in message["items"]:
                            self._deliver(topic, news)
            except Exception as error:
                await self._back_off(error)

    async def _back_off(self, error: Exception) -> None:
        if not self._is_failing:
            logger.warning("Redis is out of reach, so other servers' news comes late: %r", error)
        self._is_failing = True
        await asyncio.sleep(1)
