"""How the parts of a player's time have changed over their latest wins."""

from dataclasses import dataclass

from accounts.models import Player
from games.models import Game
from leaderboards.coaching import rivals
from leaderboards.coaching.advice import Breakdown, rows_of
from leaderboards.coaching.courses import courses_of
from leaderboards.coaching.parts import Split

CHARTED_WINS = 20


@dataclass(frozen=True)
class Trend(Breakdown):
    """Its rows set the average of the last `half` wins against the `half` before them."""

    wins: dict[Game, Split]
    """Oldest first."""
    half: int


def trend_of(viewer: Player | None, player: Player) -> Trend | None:
    """It takes at most three queries. None until there are two wins to compare."""
    latest = rivals.latest(rivals.timed_wins(viewer, player), CHARTED_WINS)
    wins = {win: course.split() for win, course in courses_of(latest[::-1]).items()}
    if not (half := len(wins) // 2):
        return None
    splits = list(wins.values())
    return Trend(rows_of(splits[-half:], splits[-2 * half : -half]), wins, half)
