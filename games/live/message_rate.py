"""How many messages one socket may send."""

from games.engine.moves import MAX_ENTRIES

BURST = MAX_ENTRIES + 500
"""A client that was offline may have queued a whole log."""
PER_SECOND = 50


class MessageRate:
    """A token bucket. The caller passes a monotonic time in seconds."""

    __slots__ = ("_counted_at", "_tokens")

    def __init__(self, now: float) -> None:
        self._tokens = float(BURST)
        self._counted_at = now

    def spend(self, now: float) -> bool:
        self._tokens = min(BURST, self._tokens + (now - self._counted_at) * PER_SECOND)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
