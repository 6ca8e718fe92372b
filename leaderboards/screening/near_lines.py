"""Finds the traces that come near a win. Each process reads a trace from the database only once."""

import threading
from dataclasses import dataclass, field

from cachetools import LRUCache

from games.models import DailyDeal
from games.solver import likeness
from leaderboards.models import Trace


@dataclass
class _Day:
    last_read: int = 0
    """Traces are stored under the scoring lock, so their ids rise in the order of their commits."""
    lines: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The id and placings of each game's latest trace. One without a game has a negative key."""


days: LRUCache[int, _Day] = LRUCache(maxsize=3)
_lock = threading.Lock()


def of(daily: DailyDeal, game_ids: list[int]) -> list[list[int]]:
    """For each of these games, the ids of the other traces that are near its own."""
    with _lock:
        day = days.setdefault(daily.pk, _Day())
        unread = Trace.objects.filter(daily=daily, pk__gt=day.last_read).order_by("pk")
        for pk, game_id, placings in unread.values_list("pk", "game", "placings"):
            day.lines[game_id or -pk], day.last_read = (pk, int(placings, 16)), pk
        return [_near(day, *day.lines.get(game_id, (0, 0))) for game_id in game_ids]


def _near(day: _Day, own_pk: int, own: int) -> list[int]:
    fewest = likeness.fewest_shared(own)
    lines = day.lines.values()
    return [pk for pk, other in lines if (own & other).bit_count() >= fewest and pk != own_pk]
