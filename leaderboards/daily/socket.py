"""`/ws/leaderboards/daily/{date}`: one query a process, however many are watching."""

from functools import partial

from django.utils import timezone

from games.actions.dailies import daily_named
from games.live.feeds import FeedSocket
from games.live.hub import BOARDS
from games.live.runtime import read
from games.models import DailyDeal
from leaderboards.daily import ranks


def board_message(daily: DailyDeal, scope: ranks.Scope) -> dict[str, object]:
    return {"type": "leaderboard", **ranks.board(daily, 1, scope).model_dump()}


class BoardSocket(FeedSocket):
    async def enter(self, **route: str) -> None:
        daily = await read(daily_named, route["date"], timezone.now())
        scope = ranks.Scope(self.is_set("members"), self.is_set("no_undo"), self.is_set("proven"))
        await self.follow(BOARDS, daily.pk, scope, partial(board_message, daily, scope))
