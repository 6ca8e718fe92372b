"""Reads the courses of won games, in two queries however many there are."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from cachetools import LRUCache

from games.engine import State
from games.models import Game, Move, Outage
from leaderboards.coaching.parts import Course, course_of

_MS = timedelta(milliseconds=1)
# A finished log never changes. The size is in log entries.
_known: LRUCache[str, Course] = LRUCache(maxsize=50_000, getsizeof=lambda x: len(x.steps))
_lock = threading.Lock()


def courses_of(wins: Sequence[Game]) -> dict[Game, Course]:
    """In the order given. A game that was deleted meanwhile is left out."""
    with _lock:
        found = {win: _known.get(win.public_id) for win in wins}
    logs = defaultdict(list)
    unread = Move.objects.filter(game__in=[win for win, course in found.items() if not course])
    for game_id, move, ms in unread.order_by("seq").values_list("game", "move", "elapsed_ms"):
        logs[game_id].append((move, ms))
    for win in found:
        if log := logs.get(win.pk):
            found[win] = course = course_of(State.start(win.rule_set, win.deal), log)
            with _lock:
                _known[win.public_id] = course
    return _with_outages({win: course for win, course in found.items() if course})


def _with_outages(courses: dict[Game, Course]) -> dict[Game, Course]:
    """Only a game with a deadline has a clock that keeps to the time of day."""
    exposed = [win for win in courses if win.terms.has_deadline]
    if not exposed:
        return courses
    ends = {win: win.started_at + courses[win].time_ms * _MS for win in exposed}
    outages = Outage.objects.filter(
        ended_at__gt=min(win.started_at for win in exposed), began_at__lt=max(ends.values())
    )
    for win in exposed:
        if spans := [
            ((each.began_at - win.started_at) // _MS, (each.ended_at - win.started_at) // _MS)
            for each in outages
            if each.ended_at > win.started_at and each.began_at < ends[win]
        ]:
            courses[win] = courses[win].with_outages(spans)
    return courses
