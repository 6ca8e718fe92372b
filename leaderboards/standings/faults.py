"""The `verify` command's checks of points and standings, computed independently of the scorer."""

from collections import defaultdict
from collections.abc import Iterator

from accounts.models import Player
from games.models import ON_THE_BOARD, DailyDeal, Game
from leaderboards.models import Standing
from leaderboards.standings.points import periods_of, points_for, total_of

_WINS_AT_ONCE = 2000
_PLAYERS_AT_ONCE = 100


def faults_of_points() -> Iterator[str]:
    """Call it in a snapshot. For a day that is not fully scored, only the tally is checked."""
    days = DailyDeal.objects.order_by("date")
    for daily_id, date, tally, is_stale in days.values_list(
        "pk", "date", "tally__scored", "tally__is_stale"
    ):
        wins = Game.objects.filter(ON_THE_BOARD, daily=daily_id)
        if (scored := wins.filter(points__isnull=False).count()) != (tally or 0):
            yield f"Daily {date}: its tally of scored wins is {tally or 0}, but it has {scored}."
        if is_stale or wins.filter(points=None).exists():
            continue
        rows = wins.order_by("time_ms").values_list("public_id", "time_ms", "points")
        rank, ahead_ms = 0, None
        for place, (game_id, time_ms, points) in enumerate(rows.iterator(_WINS_AT_ONCE), start=1):
            rank, ahead_ms = rank if time_ms == ahead_ms else place, time_ms
            if points != (owed := points_for(rank)):
                yield f"Game {game_id}: it has {points} points, but rank {rank} gives {owed}."


def faults_of_standings() -> Iterator[str]:
    """Call it in a snapshot. Standings change together with points, so none is ever behind."""
    ids, last = Player.objects.order_by("pk").values_list("pk", flat=True), 0
    while players := list(ids.filter(pk__gt=last)[:_PLAYERS_AT_ONCE]):
        last = players[-1]
        days = defaultdict(list)
        scored = Game.objects.filter(player__in=players, points__isnull=False)
        for player_id, date, points in scored.values_list("player", "daily__date", "points"):
            for period in periods_of(date):
                days[player_id, period].append(points or 0)
        owed = {(*key, total_of(key[1], each), len(each)) for key, each in days.items()}
        theirs = Standing.objects.filter(player__in=players)
        wrong = owed ^ set(theirs.values_list("player", "period", "points", "wins"))
        for player_id, period in sorted({row[:2] for row in wrong}):
            yield f"Player {player_id}: their standing for {period} is not the sum of their points."
