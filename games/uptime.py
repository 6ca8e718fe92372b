"""This server's own knowledge of an outage that is not recorded yet, such as a full disk."""

from datetime import datetime, timedelta

from django.utils import timezone

SHORTEST_OUTAGE = timedelta(seconds=10)
"""A shorter gap in the heartbeat may be only a busy server, or a quick restart."""

_last_beat: datetime | None = None


def note_beat(at: datetime) -> None:
    global _last_beat
    _last_beat = at


def has_timed_jobs() -> bool:
    """Whether this process is part of `farmers-wife serve`, which runs background jobs."""
    return _last_beat is not None


def is_out() -> bool:
    return _last_beat is not None and timezone.now() - _last_beat >= SHORTEST_OUTAGE


def race_time(now: datetime) -> datetime:
    """The time for checking a race's limit. It freezes in an outage, which extends the limit."""
    return min(now, _last_beat) if _last_beat and is_out() else now
