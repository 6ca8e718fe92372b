"""`/ws/leaderboards/daily/{date}`: each process runs one query for all of a board's viewers."""

from functools import partial
from typing import Literal

from django.utils import timezone

from games.actions.dailies import daily_named
from games.live.feeds import FeedSocket
from games.live.hub import BOARDS
from games.live.runtime import read
from games.live.socket_messages import Message
from games.models import DailyDeal
from leaderboards.daily import ranks


class BoardMessage(ranks.Board, Message):
    """The first page of a day's board."""

    type: Literal["leaderboard"] = "leaderboard"


def board_message(daily: DailyDeal, scope: ranks.Scope) -> BoardMessage:
    return BoardMessage(**dict(ranks.board(daily, 1, scope)))


class BoardSocket(FeedSocket):
    """Sends at most one message a second.

    The date is YYYY-MM-DD, or `today` for the day on which you connect. `?proven=1`, `?members=1`
    and `?no_undo=1` filter the board.
    """

    sends = (BoardMessage,)

    async def enter(self, **route: str) -> None:
        daily = await read(daily_named, route["date"], timezone.now())
        scope = ranks.Scope(self.is_set("members"), self.is_set("no_undo"), self.is_set("proven"))
        await self.follow(BOARDS, daily.pk, scope, partial(board_message, daily, scope))
