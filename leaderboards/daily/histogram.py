"""How a day's winning times are spread."""

from django.db.models import Count, F
from pydantic import BaseModel

from games.models import DailyDeal
from leaderboards.daily import ranks

_MOST_BARS = 20
_WIDTHS_S = (5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200)


class Histogram(BaseModel):
    """Bar n counts the times from `n * width_ms`. The last one also holds all that are slower."""

    width_ms: int
    counts: list[int]


def histogram(daily: DailyDeal, scope: ranks.Scope = ranks.EVERYONE) -> Histogram:
    wins = ranks.wins(daily, scope)
    # Size the bars without the slowest 5%, which would squeeze everyone else into one bar.
    tail = ranks.count(daily, scope) // 20
    slow = wins.reverse().values_list("time_ms", flat=True)[tail : tail + 1].first()
    if slow is None:
        return Histogram(width_ms=60_000, counts=[])
    width = 1000 * next((s for s in _WIDTHS_S if slow < s * 1000 * _MOST_BARS), _WIDTHS_S[-1])
    counts = [0] * (slow // width + 1)
    bars = wins.order_by().values_list(F("time_ms") / width).annotate(wins=Count("*"))
    for bar, count in bars:
        counts[min(bar, len(counts) - 1)] += count
    return Histogram(width_ms=width, counts=counts)
