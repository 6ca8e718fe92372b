"""Formats durations for pages and sentences."""

from collections.abc import Iterable


def clock_time(ms: int) -> str:
    """A time like 3:07, matching `clockTime` in lib/format.js."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    lead = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{lead}:{seconds:02}"


def result_time(ms: int) -> str:
    """A time with milliseconds, matching `resultTime` in lib/format.js."""
    return f"{clock_time(ms)}.{ms % 1000:03}"


def time_among(ms: int, others: Iterable[int]) -> str:
    """A time with milliseconds only if they break a tie, matching `timeAmong` in lib/format.js."""
    is_tied = any(other != ms and other // 1000 == ms // 1000 for other in others)
    return result_time(ms) if is_tied else clock_time(ms)


def gap_time(ms: int) -> str:
    """The difference between two times, matching `gapTime` in lib/format.js."""
    return clock_time(ms) if ms >= 1000 else f"{ms / 1000} s"


def spoken_time(ms: int) -> str:
    """In words, because a screen reader takes 3:07 for a time of day."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    parts = {"hour": hours, "minute": minutes, "second": seconds}
    words = [f"{n} {unit}{'' if n == 1 else 's'}" for unit, n in parts.items() if n]
    return " ".join(words) or "under a second"
