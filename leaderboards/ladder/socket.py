"""`/ws/leaderboards/ladder`: the top page, whenever it changes."""

from functools import partial

from games.actions.dailies import rules_or_the_dailys
from games.live.feeds import FeedSocket, Readers
from games.live.hub import LADDERS
from leaderboards.ladder.tables import ladder


def _message(rules: str, league_id: int | None) -> dict[str, object]:
    return {"type": "ladder", **ladder(rules, league_id=league_id).model_dump()}


class LadderSocket(FeedSocket):
    async def enter(self, **route: str) -> None:
        await self.follow_ladder()

    async def follow_ladder(
        self, league_id: int | None = None, readers: Readers | None = None
    ) -> None:
        rules = rules_or_the_dailys(self.option("rules")).name
        message = partial(_message, rules, league_id)
        await self.follow(LADDERS, 0, (rules, league_id), message, readers=readers)
