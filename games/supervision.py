"""Keeps background loops running after a failure, and reports the failure to the health check."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from games import metrics

logger = logging.getLogger(__name__)

_SHOWN_S = 60
_FAILED_WRITE_SHOWN_S = 30
"""A write failure expires, since a server taken out of service gets no writes to clear it."""

_shown_until: dict[str, float] = {}
_write_failed_at: dict[str, float] = {}


@contextmanager
def supervised(name: str, repeats_in_s: float = 0) -> Iterator[None]:
    """Logs and swallows a failure. Health reports it until a minute after the next run is due."""
    try:
        yield
    except Exception:
        _shown_until[name] = time.monotonic() + repeats_in_s + _SHOWN_S
        metrics.FAILURES.labels(name).inc()
        logger.exception("The %s loop failed, and will run again.", name)


def failing() -> list[str]:
    return sorted(name for name, end in _shown_until.copy().items() if time.monotonic() < end)


def note_write(writer: str, *, worked: bool) -> None:
    if worked:
        _write_failed_at.pop(writer, None)
    else:
        _write_failed_at[writer] = time.monotonic()


def writes_fail() -> bool:
    since = time.monotonic() - _FAILED_WRITE_SHOWN_S
    return any(at > since for at in _write_failed_at.copy().values())
