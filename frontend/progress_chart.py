"""Lays out a profile chart in percentages, so that the chart stretches but its text doesn't."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from leaderboards.profiles.sprints import PastAverage
from leaderboards.profiles.summary import RecentWin

_STEPS_S = (5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MAX_STEPS = 4


@dataclass(frozen=True)
class Dot:
    win: RecentWin | PastAverage
    x: str
    y: str
    form_y: str


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    segments: list[tuple[Dot, Dot]]
    ticks: list[tuple[int, str]]
    """Each tick's time in milliseconds, and its y position."""
    top_ms: int
    is_clipped: bool


def chart_of(wins: Sequence[RecentWin | PastAverage]) -> Chart | None:
    if len(wins) < 2:
        return None
    times = sorted(win.time_ms for win in wins)
    # Clip the scale at three times the median, or one very slow game would flatten the rest.
    slowest = max(1, min(times[-1], 3 * times[(len(times) - 1) // 2]))
    fastest = min(slowest, times[0], *(win.form_ms for win in wins))
    span = slowest - fastest
    hours = -(-span // (_MAX_STEPS * 3_600_000))
    step = 1000 * next((s for s in _STEPS_S if 1000 * s * _MAX_STEPS >= span), 3600 * hours)
    bottom = fastest // step * step
    top = max(bottom + step, -(-slowest // step) * step)

    def height(ms: int) -> str:
        return f"{100 - 100 * (min(ms, top) - bottom) / (top - bottom):.1f}%"

    dots = [
        Dot(win, f"{2 + 96 * at / (len(wins) - 1):.1f}%", height(win.time_ms), height(win.form_ms))
        for at, win in enumerate(wins)
    ]
    ticks = [(ms, height(ms)) for ms in range(bottom, top + 1, step)]
    return Chart(dots, list(pairwise(dots)), ticks, top, times[-1] > top)
