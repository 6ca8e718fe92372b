"""Chooses the games that a win is measured against."""

import threading
from datetime import date, datetime
from itertools import accumulate

from cachetools import LRUCache
from django.db.models import QuerySet

from accounts.models import Player
from games import visibility
from games.engine.moves import MAX_ENTRIES
from games.kinds import TERMS
from games.models import DailyDeal, Game
from leaderboards.daily import ranks

AVERAGED_WINS = 10
_MOST_ENTRIES = 2 * MAX_ENTRIES
_FEWEST_FOR_A_MEDIAN = 3
_SMALL_BOARD_BITS = 7
_middle_ms: LRUCache[tuple[date, int], int] = LRUCache(maxsize=200)
_lock = threading.Lock()


def is_timed_win(game: Game) -> bool:
    is_timed = not (game.gentle_id or game.terms.is_refereed or game.head_start)
    return game.outcome == Game.Outcome.WON and is_timed and not game.is_banned


def leader_for(viewer: Player | None, game: Game, now: datetime) -> Game | None:
    """The day's fastest win, unless that is this game, or the deal is a secret from the viewer.

    A win on the deal, such as this one, opens all of its replays to the winner.
    """
    if not (game.daily and is_timed_win(game) and visibility.may_open(viewer, game, now)):
        return None
    leader = game.daily.wins().first()
    return None if leader == game else leader


def median_of(daily: DailyDeal) -> Game | None:
    """The win in the middle of the board.

    Finding the middle walks half of an index. So a large board keeps its middle time until it
    has grown by about a hundredth, and the work for each win stays the same at any size.
    """
    size = ranks.count(daily)
    if size < _FEWEST_FOR_A_MEDIAN:
        return None
    wins, middle = daily.wins(), slice(size // 2, size // 2 + 1)
    coarseness = size.bit_length() - _SMALL_BOARD_BITS
    if coarseness <= 0:
        return wins[middle].first()
    key = daily.date, size >> coarseness << coarseness
    with _lock:
        ms = _middle_ms.get(key)
    if ms is None:
        ms = wins.values_list("time_ms", flat=True)[middle].first() or 0
        with _lock:
            _middle_ms[key] = ms
    return wins.filter(time_ms__gte=ms).first()


def timed_wins(viewer: Player | None, player: Player) -> QuerySet[Game]:
    """The player's wins by their own hand, latest first. Others get only the listed ones."""
    kinds = [
        kind
        for kind, terms in TERMS.items()
        if not terms.is_refereed and (terms.is_listed or viewer == player)
    ]
    wins = player.games.filter(kind__in=kinds, outcome=Game.Outcome.WON, bar="", void="")
    wins = wins.filter(by_program=False, head_start=0, gentle=None, offline=None)
    return wins.order_by("-started_at", "-pk")


def earlier_wins(viewer: Player | None, game: Game) -> list[Game]:
    """The latest wins before this one that are like it.

    Practice may have hints and a known deal, so it is kept apart from games with a deadline.
    """
    if game.by_program:
        return []
    kinds = [kind for kind, x in TERMS.items() if x.has_deadline == game.terms.has_deadline]
    alike = timed_wins(viewer, game.player).filter(
        kind__in=kinds,
        rules=game.rules,
        used_finish=game.used_finish,
        started_at__lt=game.started_at,
    )
    return latest(alike, AVERAGED_WINS)


def latest(wins: QuerySet[Game], most: int) -> list[Game]:
    """The first few of these wins. Very long logs make them fewer, since each is played through."""
    found = list(wins[:most])
    entries = accumulate((win.moves or 0) + (win.undos or 0) for win in found)
    return [win for win, total in zip(found, entries, strict=True) if total <= _MOST_ENTRIES]
