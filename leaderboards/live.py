"""`/ws/leaderboards/daily/{date}`: one query a process, however many are watching."""

import asyncio
from contextlib import suppress

from django.utils import timezone

from games.live.hub import BOARDS, Hub
from games.live.messages import encode
from games.live.runtime import STORAGE_DOWN, before_shut_down, read, spawn, the
from games.live.socket import TRY_AGAIN, Socket
from games.models import DailyDeal
from leaderboards import ranks
from leaderboards.days import daily_named

MIN_INTERVAL_S = 1.0
RECHECK_S = 5.0
"""How long a change can go unnoticed when its news is lost."""


class Feed:
    """One board and its watchers."""

    def __init__(self, daily: DailyDeal) -> None:
        self.daily = daily
        self.sockets: set[Socket] = set()
        self.frame: str | None = None
        self.is_stale = asyncio.Event()
        self.task = spawn(self._follow())

    async def _follow(self) -> None:
        while True:
            self.is_stale.clear()
            with suppress(*STORAGE_DOWN):
                board = await read(ranks.board, self.daily)
                frame = encode({"type": "leaderboard", **board.model_dump()})
                if frame != self.frame:
                    self.frame = frame
                    for socket in list(self.sockets):
                        await socket.say(frame)
            await asyncio.sleep(MIN_INTERVAL_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_S):
                    await self.is_stale.wait()


class Feeds:
    def __init__(self) -> None:
        self._feeds: dict[int, Feed] = {}
        the(Hub).listen(BOARDS, self._hear)
        before_shut_down(self._close)

    def join(self, daily: DailyDeal, socket: Socket) -> Feed:
        if daily.pk not in self._feeds:
            self._feeds[daily.pk] = Feed(daily)
        self._feeds[daily.pk].sockets.add(socket)
        return self._feeds[daily.pk]

    def leave(self, feed: Feed, socket: Socket) -> None:
        feed.sockets.discard(socket)
        if not feed.sockets:
            self._feeds.pop(feed.daily.pk).task.cancel()

    def _hear(self, daily_id: int) -> None:
        if feed := self._feeds.get(daily_id):
            feed.is_stale.set()

    async def _close(self) -> None:
        for socket in [socket for feed in self._feeds.values() for socket in feed.sockets]:
            await socket.end(TRY_AGAIN)


class BoardSocket(Socket):
    feed: Feed | None = None

    async def enter(self, **route: str) -> None:
        daily = await read(daily_named, route["date"], timezone.now())
        self.feeds = the(Feeds)
        self.feed = self.feeds.join(daily, self)
        if self.feed.frame:
            await self.say(self.feed.frame)

    def leave(self) -> None:
        if self.feed:
            self.feeds.leave(self.feed, self)
