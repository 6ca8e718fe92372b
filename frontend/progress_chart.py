"""Lays out the profile's charts in percentages, so that they stretch but their text doesn't."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from games.models import Game
from leaderboards.coaching.parts import Part
from leaderboards.coaching.trends import Trend
from leaderboards.profiles.sprints import PastAverage

_STEPS_S = (5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_MAX_STEPS = 4


@dataclass(frozen=True)
class Scale:
    bottom: int
    top: int
    step: int

    def y(self, ms: int) -> float:
        return 100 - 100 * (min(ms, self.top) - self.bottom) / (self.top - self.bottom)

    @property
    def ticks(self) -> list[tuple[int, str]]:
        """Each tick's time in milliseconds, and its y position."""
        return [(ms, _percent(self.y(ms))) for ms in range(self.bottom, self.top + 1, self.step)]


@dataclass(frozen=True)
class Dot:
    win: PastAverage
    x: str
    y: str
    form_y: str


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    segments: list[tuple[Dot, Dot]]
    ticks: list[tuple[int, str]]


@dataclass(frozen=True)
class Column:
    win: Game
    x: str
    blocks: list[tuple[Part, str, str]]
    """Each part that shows, with its y position and height."""


@dataclass(frozen=True)
class Stacks:
    columns: list[Column]
    width: str
    scale: Scale
    is_clipped: bool


def chart_of(wins: Sequence[PastAverage]) -> Chart | None:
    """A dot for each sprint, and a line for the average."""
    if len(wins) < 2:
        return None
    scale = _scale([win.time_ms for win in wins], min(win.form_ms for win in wins))
    dots = [
        Dot(
            win,
            _percent(2 + 96 * at / (len(wins) - 1)),
            _percent(scale.y(win.time_ms)),
            _percent(scale.y(win.form_ms)),
        )
        for at, win in enumerate(wins)
    ]
    return Chart(dots, list(pairwise(dots)), scale.ticks)


def stacks_of(trend: Trend) -> Stacks:
    """A column for each win, built of its parts."""
    times = [sum(split.values()) for split in trend.wins.values()]
    scale, room = _scale(times, 0), 100 / len(times)
    width = min(0.7 * room, 12)
    columns = []
    for at, (win, split) in enumerate(trend.wins.items()):
        edges = pairwise(map(scale.y, accumulate(split.values(), initial=0)))
        blocks = [
            (part, _percent(top), _percent(foot - top))
            for part, (foot, top) in zip(split, edges, strict=True)
            if top < foot
        ]
        columns.append(Column(win, _percent(room * (at + 0.5) - width / 2), blocks))
    return Stacks(columns, _percent(width), scale, max(times) > scale.top)


def _scale(times: Sequence[int], lowest: int) -> Scale:
    times = sorted(times)
    # Clip the scale at three times the median, or one very slow game would flatten the rest.
    slowest = max(1, min(times[-1], 3 * times[(len(times) - 1) // 2]))
    fastest = min(slowest, times[0], lowest)
    span = slowest - fastest
    hours = -(-span // (_MAX_STEPS * 3_600_000))
    step = 1000 * next((s for s in _STEPS_S if 1000 * s * _MAX_STEPS >= span), 3600 * hours)
    bottom = fastest // step * step
    return Scale(bottom, max(bottom + step, -(-slowest // step) * step), step)


def _percent(value: float) -> str:
    return f"{value:.1f}%"
