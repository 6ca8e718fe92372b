"""How many messages one socket may send."""

BURST = 500
"""Enough for the moves that a client queued while it was offline."""
PER_SECOND = 50


class Allowance:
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
