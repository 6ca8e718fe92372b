"""Finished games that are worth seeing. Each query reads only the top or the end of an index."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.db.models import OuterRef, QuerySet, Subquery

from games.engine import RULE_SETS
from games.kinds import Kind
from games.models import ON_THE_BOARD, DailyDeal, Game, Race
from leaderboards.models import Rung
from leaderboards.showcase.shows import Show, show_of

DAYS = 7
LEADERS = 2
RECORD_DAYS = 30
"""A record beats the winners of this many earlier dailies, or of all that a younger site has."""
RECORD_RIVALS = 3
"""With fewer earlier winners than this, beating them is no story."""
COMEBACK_UNDOS = 5
COMEBACK_PLACES = 20
COMEBACK_DAYS = 3
CLOSE_MS = 10_000
CLOSE_RACES = 2
_LATEST_RACES = 30


def fastest_wins(now: datetime) -> Iterator[Show]:
    """The winner of each of the latest dailies, latest first."""
    board = Game.objects.filter(ON_THE_BOARD, daily=OuterRef("pk")).order_by("time_ms", "id")
    tops = _latest_days(now).annotate(top=Subquery(board.values("pk")[:1]))
    ids = list(tops.values_list("top", flat=True)[: DAYS + RECORD_DAYS])
    winners = list(_wins().filter(pk__in=ids).order_by("-daily__date"))
    for at, game in enumerate(winners[:DAYS], start=1):
        earlier = [each for each in winners[at : at + RECORD_DAYS] if each.rules == game.rules]
        if len(earlier) >= RECORD_RIVALS and _ms(game) < min(map(_ms, earlier)):
            yield show_of(game, "record", dailies=len(earlier) + 1)
        else:
            yield show_of(game, "fastest")


def comebacks(now: datetime) -> Iterator[Show]:
    """For each of the latest days, the win near the top of the board that went back most often."""
    for daily in _latest_days(now)[:COMEBACK_DAYS]:
        behind_the_winner = daily.wins().values("pk")[1:COMEBACK_PLACES]
        fought = _wins().filter(pk__in=behind_the_winner, undos__gte=COMEBACK_UNDOS)
        if game := fought.order_by("-undos", "time_ms").first():
            yield show_of(game, "comeback", undos=game.undos or 0)


def close_races(now: datetime) -> list[Show]:
    """The winners of the closest recent races, among those that anyone was allowed to watch."""
    latest = Race.objects.filter(starts_at__lte=now).order_by("-starts_at")[:_LATEST_RACES]
    public = [race.pk for race in latest if not race.has_closed_tables]
    wins = _wins().filter(race__in=public, kind=Kind.RACE).order_by("race", "time_ms")
    shows = []
    for _, finishers in groupby(wins, attrgetter("race_id")):
        first, *rest = finishers
        if not rest or not (_is_shown(first) and _is_shown(rest[0])):
            continue
        if 0 < (gap_ms := _ms(rest[0]) - _ms(first)) <= CLOSE_MS:
            shows.append(show_of(first, "close_race", rival=rest[0].player.name, gap_ms=gap_ms))
    return sorted(shows, key=lambda show: show.facts["gap_ms"])[:CLOSE_RACES]


def leaders_sprints() -> list[Show]:
    """The best sprint of each of the ladders' leaders, fastest first."""
    bests = Rung.objects.order_by("average_ms", "player_id").values_list("best_game", flat=True)
    leading = [game for rules in RULE_SETS for game in bests.filter(rules=rules)[:LEADERS]]
    games = _wins().filter(public_id__in=leading).order_by("time_ms", "id")
    return [show_of(game, "sprint", rules=game.rule_set.title) for game in games]


def _latest_days(now: datetime) -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(opens_at__lte=now).order_by("-date")


def _wins() -> QuerySet[Game]:
    games = Game.objects.filter(outcome=Game.Outcome.WON, bar="")
    return games.select_related("player", "daily", "race")


def _is_shown(game: Game) -> bool:
    return game.player.is_active and game.player.is_watchable and not game.by_program


def _ms(game: Game) -> int:
    return game.time_ms or 0
