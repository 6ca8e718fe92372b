"""A game's clock, which a step of the system's clock never sets back.

Its start is stored twice: as a time of day, and as a reading of the machine's steady clock. The
second holds on that machine until it boots again, whichever server process reads it.
"""

import secrets
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import TypedDict

from django.utils import timezone

from games.models import Game

_MS = timedelta(milliseconds=1)
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")

BOOT = _BOOT_ID.read_text()[:8] if _BOOT_ID.exists() else secrets.token_hex(4)
"""Names the steady clock. Without Linux's name for it, it is trusted within this process."""


class Start(TypedDict):
    started_at: datetime
    boot: str
    boot_ms: int


def steady_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def start(after: timedelta = timedelta()) -> Start:
    """Call it once every lock is held, so that no wait is on the player's clock."""
    return {
        "started_at": timezone.now() + after,
        "boot": BOOT,
        "boot_ms": steady_ms() + after // _MS,
    }


class Clock:
    """The time of day for one game, as it would be had the system's clock never stepped back."""

    __slots__ = ("_started_at", "_zero_ms")

    def __init__(self, game: Game) -> None:
        self._started_at = game.started_at
        self._zero_ms = steady_ms() - (timezone.now() - game.started_at) // _MS
        if game.boot == BOOT and game.boot_ms is not None:
            self._zero_ms = game.boot_ms

    def reached(self, elapsed_ms: int) -> None:
        """Another server's clock has shown this much."""
        self._zero_ms = min(self._zero_ms, steady_ms() - elapsed_ms)

    def now(self) -> datetime:
        return max(timezone.now(), self._started_at + (steady_ms() - self._zero_ms) * _MS)
