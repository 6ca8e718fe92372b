"""Today's results in each of a player's leagues, in one query."""

import datetime as dt
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from accounts.models import Player
from friends.leagues.attendance import attempts
from friends.models import Membership
from games.models import ON_THE_BOARD, DailyDeal


class LeagueSummary(NamedTuple):
    id: str
    name: str
    size: int
    started: int
    leader: str | None
    best_ms: int | None
    rank: int | None
    """The player's own rank, if they have won."""


def summaries_of(player: Player, now: dt.datetime, limit: int) -> list[LeagueSummary]:
    """Summaries of the player's `limit` oldest leagues, oldest first."""
    today = DailyDeal.objects.filter(opens_at__lte=now, closes_at__gt=now).order_by("closes_at")
    attempt = attempts().filter(daily=Subquery(today.values("pk")[:1]), player=OuterRef("player"))
    own = player.memberships.order_by("league").values("league")[:limit]
    members = Membership.objects.filter(league__in=own, player__is_active=True).annotate(
        started=Exists(attempt), ms=Subquery(attempt.filter(ON_THE_BOARD).values("time_ms"))
    )
    rows = members.order_by("league", "pk").values(
        "league__public_id", "league__name", "player", "player__name", "started", "ms"
    )
    summaries = []
    for (public_id, name), group in groupby(rows, itemgetter("league__public_id", "league__name")):
        everyone = list(group)
        winners = sorted((row for row in everyone if row["ms"] is not None), key=itemgetter("ms"))
        times = [row["ms"] for row in winners]
        own_ms = next((row["ms"] for row in winners if row["player"] == player.pk), None)
        summaries.append(
            LeagueSummary(
                id=public_id,
                name=name,
                size=len(everyone),
                started=sum(row["started"] for row in everyone),
                leader=winners[0]["player__name"] if winners else None,
                best_ms=times[0] if winners else None,
                rank=None if own_ms is None else times.index(own_ms) + 1,
            )
        )
    return summaries
