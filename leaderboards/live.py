"""`/ws/leaderboards/daily/{date}`: one query a process, however many are watching."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from games.live.feeds import FeedSocket
from games.live.hub import BOARDS, announce
from games.live.runtime import read
from games.models import DailyDeal
from leaderboards import ranks
from leaderboards.days import daily_named


def board_message(daily: DailyDeal, scope: ranks.Scope) -> dict[str, object]:
    return {"type": "leaderboard", **ranks.board(daily, 1, scope).model_dump()}


def announce_boards() -> None:
    """After the commit, has the sockets of every open day look at their boards again."""
    current = DailyDeal.objects.filter(closes_at__gt=timezone.now())
    for daily_id in current.values_list("pk", flat=True):
        transaction.on_commit(partial(announce, BOARDS, daily_id))


class BoardSocket(FeedSocket):
    async def enter(self, **route: str) -> None:
        daily = await read(daily_named, route["date"], timezone.now())
        scope = ranks.Scope(self.is_set("members"), self.is_set("no_undo"))
        await self.follow(BOARDS, daily.pk, scope, partial(board_message, daily, scope))
