"""Lays out the chart of cards in place against time, in a box of 100 by 100."""

from collections.abc import Mapping
from dataclasses import dataclass

from leaderboards.coaching.parts import Course


@dataclass(frozen=True)
class Line:
    name: str
    """`own`, `leader` or `median`."""
    time_ms: int
    points: str


@dataclass(frozen=True)
class Pace:
    lines: list[Line]
    end_ms: int
    cards: int


def pace_of(courses: Mapping[str, Course]) -> Pace:
    own = courses["own"]
    # A much slower game runs off the edge, or it would squeeze this one into a corner.
    end_ms = max(1, min(max(course.time_ms for course in courses.values()), 3 * own.time_ms))
    cards = own.steps[-1].in_place
    lines = [Line(name, x.time_ms, _points(x, end_ms, cards)) for name, x in courses.items()]
    return Pace(lines, end_ms, cards)


def _points(course: Course, end_ms: int, cards: int) -> str:
    """A wait is drawn level, apart from its last moment, in which the card moves."""
    moment = end_ms // 60
    corners = [(0, course.in_place)]
    for step in course.steps:
        before = corners[-1][1]
        if step.end_ms > end_ms:
            corners.append((end_ms, before))
            break
        if step.in_place != before and step.end_ms - moment > corners[-1][0]:
            corners.append((step.end_ms - moment, before))
        if step.in_place != before or step is course.steps[-1]:
            corners.append((step.end_ms, step.in_place))
    return " ".join(f"{100 * ms / end_ms:.1f},{100 - 100 * n / cards:.1f}" for ms, n in corners)
