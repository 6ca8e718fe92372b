"""The timing of a game's moves. It reveals no move, so it is safe while the deal is contested."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from games.models import Game


@dataclass(frozen=True)
class Pace:
    gaps: list[int]
    """The milliseconds before each log entry."""

    @property
    def median(self) -> int:
        return median_low(self.gaps)

    @property
    def longest(self) -> int:
        return max(self.gaps)

    @property
    def heights(self) -> list[int]:
        """From 1 to 100, by square root, so that one long pause doesn't flatten the rest."""
        top = self.longest or 1
        return [max(1, round(100 * (gap / top) ** 0.5)) for gap in self.gaps]


def pace_of(game: Game) -> Pace | None:
    times = [0, *(elapsed_ms for _, elapsed_ms in game.entries())]
    gaps = [max(0, later - earlier) for earlier, later in pairwise(times)]
    return Pace(gaps) if gaps else None
