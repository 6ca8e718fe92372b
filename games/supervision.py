"""Work that repeats in the background survives any failure, and health shows that it failed."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from games import metrics

logger = logging.getLogger(__name__)

_SHOWN_S = 60

_shown_until: dict[str, float] = {}


@contextmanager
def supervised(name: str, repeats_in_s: float = 0) -> Iterator[None]:
    """Logs a failure and goes on. It shows until a minute after the next try is due."""
    try:
        yield
    except Exception:
        _shown_until[name] = time.monotonic() + repeats_in_s + _SHOWN_S
        metrics.FAILURES.labels(name).inc()
        logger.exception("The %s loop failed, and will run again.", name)


def failing() -> list[str]:
    return sorted(name for name, end in _shown_until.copy().items() if time.monotonic() < end)
