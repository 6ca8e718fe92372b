"""Replays worth seeing. They come from the tops of the boards, which are indexed."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import Player
from games.engine import RULE_SETS
from games.models import ON_THE_BOARD, DailyDeal, Game
from games.visibility import may_replay
from leaderboards.models import Rung

DAYS = 7
LEADERS = 2


class Showcase(NamedTuple):
    dailies: list[Game]
    """The fastest win of each of the latest dailies, latest first."""
    sprints: list[Game]
    """The best sprint of each of the ladders' leaders, fastest first."""


def showcase(viewer: Player | None, now: datetime) -> Showcase:
    def open_to_viewer(games: QuerySet[Game]) -> list[Game]:
        listed = games.filter(outcome=Game.Outcome.WON, bar="").select_related("player", "daily")
        return [game for game in listed if may_replay(viewer, game, now)]

    return Showcase(open_to_viewer(_fastest_wins(now)), open_to_viewer(_leaders_sprints()))


def _fastest_wins(now: datetime) -> QuerySet[Game]:
    board = Game.objects.filter(ON_THE_BOARD, daily=OuterRef("pk")).order_by("time_ms", "id")
    latest = DailyDeal.objects.filter(opens_at__lte=now).order_by("-date")
    tops = latest.annotate(top=Subquery(board.values("pk")[:1])).values_list("top", flat=True)
    return Game.objects.filter(pk__in=list(tops[:DAYS])).order_by("-daily__date")


def _leaders_sprints() -> QuerySet[Game]:
    bests = Rung.objects.order_by("average_ms", "player_id").values_list("best_game", flat=True)
    leading = [game for rules in RULE_SETS for game in bests.filter(rules=rules)[:LEADERS]]
    return Game.objects.filter(public_id__in=leading).order_by("time_ms", "id")
