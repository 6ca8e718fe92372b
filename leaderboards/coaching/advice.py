"""A timed win's gap to the leader or to its player's average, and where that gap came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from accounts.models import Player
from games import visibility
from games.models import Game
from leaderboards.coaching import rivals
from leaderboards.coaching.courses import courses_of
from leaderboards.coaching.pace import Pace, pace_of
from leaderboards.coaching.parts import Course, Part, Split, in_seconds

_FEWEST_FOR_AN_AVERAGE = 2


@dataclass(frozen=True)
class Row:
    """One part. Its times are whole seconds, so a column adds up as it is shown."""

    part: Part
    ms: int
    gap_ms: int
    """Positive if this game was slower. Zero with nothing to compare."""

    @property
    def distance_ms(self) -> int:
        return abs(self.gap_ms)


@dataclass(frozen=True)
class Moment:
    """The longest think or undone stretch. It begins once `seq` entries have been played."""

    part: Part
    seq: int
    ms: int


@dataclass(frozen=True)
class Breakdown:
    rows: list[Row]

    @property
    def time_ms(self) -> int:
        return sum(row.ms for row in self.rows)

    @property
    def gap_ms(self) -> int:
        return sum(row.gap_ms for row in self.rows)

    @property
    def distance_ms(self) -> int:
        return abs(self.gap_ms)


@dataclass(frozen=True)
class Coaching(Breakdown):
    game: Game
    is_own: bool
    leader: Game | None
    averaged: int
    """How many earlier wins the game is compared with. Zero if there is a leader, or too few."""
    focus: Row
    """The part that did most to make the gap, or with no gap, the longest."""
    moment: Moment | None
    pace: Pace

    @property
    def is_compared(self) -> bool:
        return bool(self.leader or self.averaged)

    @property
    def bars(self) -> list[tuple[Row, str]]:
        """Each row, with the width of a bar for its gap, or for its time if nothing is compared."""
        sizes = [row.distance_ms if self.is_compared else row.ms for row in self.rows]
        widths = (f"{100 * size / max(1, *sizes):.0f}%" for size in sizes)
        return list(zip(self.rows, widths, strict=True))


def coaching_of(viewer: Player | None, game: Game, now: datetime) -> Coaching | None:
    """None unless the game is a timed win that the viewer may replay."""
    if not (rivals.is_timed_win(game) and visibility.may_replay(viewer, game, now)):
        return None
    leader = rivals.leader_for(viewer, game, now)
    earlier = [] if leader else rivals.earlier_wins(viewer, game)
    median = rivals.median_of(game.daily) if game.daily else None
    drawn = {"median": median, "leader": leader, "own": game}
    courses = courses_of([*filter(None, drawn.values()), *earlier])
    if game not in courses:
        return None
    leader = leader if leader in courses else None
    earlier = [win for win in earlier if win in courses]
    earlier = earlier if len(earlier) >= _FEWEST_FOR_AN_AVERAGE else []
    others = [courses[win].split() for win in ([leader] if leader else earlier)]
    rows = rows_of([courses[game].split()], others)
    focus = _focus(rows)
    return Coaching(
        game=game,
        is_own=visibility.owns(viewer, game),
        leader=leader,
        averaged=len(earlier),
        rows=rows,
        focus=focus,
        moment=_moment(courses[game], focus),
        pace=pace_of({name: courses[win] for name, win in drawn.items() if win in courses}),
    )


def rows_of(splits: Sequence[Split], others: Sequence[Split]) -> list[Row]:
    """The mean of `splits`, against the mean of `others` if there are any."""
    own = in_seconds(splits)
    other = in_seconds(others) if others else own
    return [
        Row(part, 1000 * own[part], 1000 * (own[part] - other[part]))
        for part in Part
        if part != Part.OUTAGE or own[part] or other[part]
    ]


def _focus(rows: Sequence[Row]) -> Row:
    gap_ms = sum(row.gap_ms for row in rows)
    return max(rows, key=lambda row: (row.gap_ms * gap_ms, row.ms))


def _moment(course: Course, focus: Row) -> Moment | None:
    """The longest moment of the part that cost most. Failing that, the longest of any part."""
    moments = []
    for part, run in groupby(enumerate(course.steps), key=lambda each: each[1].part):
        waits = [Moment(part, seq, step.own_ms) for seq, step in run]
        if part == Part.UNDONE:
            waits = [Moment(part, waits[0].seq, sum(wait.ms for wait in waits))]
        moments += [wait for wait in waits if wait.ms >= 1000]
    costly = [moment for moment in moments if moment.part == focus.part and focus.gap_ms >= 0]
    return max(costly or moments, key=lambda moment: moment.ms, default=None)
