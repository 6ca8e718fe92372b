"""The feeds of a league's board, ladder and races, which reach only its members."""

from functools import partial
from typing import Literal

from django.utils import timezone

from accounts.guests import player_of_cookies
from accounts.models import Player
from friends.leagues.access import league_for, members_of, no_league
from friends.leagues.attendance import attendance_at
from friends.leagues.calls import Call, calls_to
from friends.models import League
from games.actions.dailies import daily_named
from games.live.feeds import FeedSocket
from games.live.hub import BOARDS
from games.live.runtime import read
from games.live.socket_messages import Message
from games.models import DailyDeal
from leaderboards.daily.ranks import Scope
from leaderboards.daily.socket import BoardMessage, board_message
from leaderboards.ladder.socket import LadderSocket


class LeagueBoardMessage(BoardMessage):
    """A day's board among a league's members."""

    size: int
    """The number of members in the league."""
    started: int
    """The number of members who have started the day's attempt."""
    playing: int
    """How many of those attempts are not over."""


def _message(daily: DailyDeal, league: League, scope: Scope) -> LeagueBoardMessage:
    statuses = [each.status for each in attendance_at(league, daily, timezone.now())]
    return LeagueBoardMessage(
        **dict(board_message(daily, scope)),
        size=len(statuses),
        started=len(statuses) - statuses.count("absent"),
        playing=statuses.count("playing"),
    )


def _member_ids(league: League) -> set[int]:
    return set(members_of(league).values_list("player", flat=True))


class LeagueSocket(FeedSocket):
    """For members only: an outsider's socket closes with 4404. `?proven=1` filters the board."""

    sends = (LeagueBoardMessage,)

    async def enter(self, **route: str) -> None:
        viewer = await read(player_of_cookies, self.scope["cookies"])
        league = await read(league_for, viewer, route["league_id"])
        daily = await read(daily_named, route["date"], timezone.now())
        self.follow_login(viewer)
        scope = Scope(proven=self.is_set("proven"), league_id=league.pk)
        message, members = partial(_message, daily, league, scope), partial(_member_ids, league)
        await self.follow(BOARDS, daily.pk, scope, message, readers=members)


class LeagueLadderSocket(LadderSocket):
    """The ladder among a league's members, for members only. `?rules=` selects the rule set."""

    async def enter(self, **route: str) -> None:
        viewer = await read(player_of_cookies, self.scope["cookies"])
        league = await read(league_for, viewer, route["league_id"])
        self.follow_login(viewer)
        await self.follow_ladder(league.pk, partial(_member_ids, league))


class CallsMessage(Message):
    """The races in whose lobbies someone is waiting, one at most for each of your leagues."""

    type: Literal["calls"] = "calls"
    calls: list[Call]


def _calls(player: Player) -> CallsMessage:
    return CallsMessage(calls=calls_to(player, timezone.now()))


class CallsSocket(FeedSocket):
    """The races that wait in your leagues. Without a login, the socket closes with 4404."""

    sends = (CallsMessage,)

    async def enter(self, **route: str) -> None:
        viewer = await read(player_of_cookies, self.scope["cookies"])
        if viewer is None:
            raise no_league()
        self.follow_login(viewer)
        # Nothing announces this topic: the feed polls, since a racer's presence can also run out.
        await self.follow("calls", viewer.pk, None, partial(_calls, viewer))
