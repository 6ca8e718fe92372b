"""`/ws/leagues/{id}/daily/{date}`: one feed for a league, and a check of each member it reaches."""

import asyncio
from collections.abc import Callable
from functools import partial

from django.utils import timezone

from accounts.guests import player_of_cookies
from games.live.feeds import FeedSocket
from games.live.hub import BOARDS
from games.live.runtime import STORAGE_DOWN, read
from games.live.socket import TRY_AGAIN
from games.models import DailyDeal
from leaderboards.days import daily_named
from leaderboards.leagues.access import is_member, league_for, members_of
from leaderboards.live import board_message
from leaderboards.models import League
from leaderboards.ranks import Scope

_NO_LEAGUE = 4404


def _message(daily: DailyDeal, league: League) -> dict[str, object]:
    # With the size in it, a removal is an update, and so closes the sockets that it should.
    return board_message(daily, Scope(league=league)) | {"size": members_of(league).count()}


class LeagueSocket(FeedSocket):
    _is_member: Callable[[], bool] | None = None

    async def enter(self, **route: str) -> None:
        viewer = await read(player_of_cookies, self.scope["cookies"])
        league = await read(league_for, viewer, route["league_id"])
        daily = await read(daily_named, route["date"], timezone.now())
        self.follow_login(viewer)
        self._is_member, self._in_order = partial(is_member, viewer, league), asyncio.Lock()
        await self.follow(BOARDS, daily.pk, Scope(league=league), partial(_message, daily, league))

    async def say(self, frame: str) -> None:
        """Asks the database after the frame was made, so that no news has to arrive in time."""
        if self._is_member is None:
            await super().say(frame)
            return
        async with self._in_order:
            try:
                if await read(self._is_member):
                    await super().say(frame)
                else:
                    await self.end(_NO_LEAGUE)
            except STORAGE_DOWN:
                await self.end(TRY_AGAIN)
