"""`/ws/leaderboards/ladder`: the top page, whenever it changes."""

from functools import partial
from typing import Literal

from games.actions.dailies import rules_or_the_dailys
from games.live.feeds import FeedSocket, Readers
from games.live.hub import LADDERS
from games.live.socket_messages import Message
from leaderboards.ladder.tables import Ladder, ladder


class LadderMessage(Ladder, Message):
    """The first page of a ladder."""

    type: Literal["ladder"] = "ladder"


def _message(rules: str, league_id: int | None) -> LadderMessage:
    return LadderMessage(**dict(ladder(rules, league_id=league_id)))


class LadderSocket(FeedSocket):
    """`?rules=` names a rule set other than the daily's."""

    sends = (LadderMessage,)

    async def enter(self, **route: str) -> None:
        await self.follow_ladder()

    async def follow_ladder(
        self, league_id: int | None = None, readers: Readers | None = None
    ) -> None:
        rules = rules_or_the_dailys(self.option("rules")).name
        message = partial(_message, rules, league_id)
        await self.follow(LADDERS, 0, (rules, league_id), message, readers=readers)
