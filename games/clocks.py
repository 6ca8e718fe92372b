"""A game's clock, which keeps running forward if the system clock is set back.

The start is stored twice: as wall-clock time, and as a reading of the monotonic clock. The latter
is valid in every server process on that machine until it reboots.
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
"""Identifies the monotonic clock. Without Linux's boot id, only this process trusts a reading."""


class Start(TypedDict):
    started_at: datetime
    boot: str
    boot_ms: int


def steady_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def start(after: timedelta = timedelta()) -> Start:
    """A game's start columns. Call it after taking locks, so waiting costs the player no time."""
    return {
        "started_at": timezone.now() + after,
        "boot": BOOT,
        "boot_ms": steady_ms() + after // _MS,
    }


class Clock:
    """Wall-clock time for one game, corrected for any backward step of the system clock."""

    __slots__ = ("_started_at", "_zero_ms")

    def __init__(self, game: Game) -> None:
        self._started_at = game.started_at
        self._zero_ms = steady_ms() - (timezone.now() - game.started_at) // _MS
        if game.boot == BOOT and game.boot_ms is not None:
            self._zero_ms = game.boot_ms

    def reached(self, elapsed_ms: int) -> None:
        """Advances this clock to at least `elapsed_ms`, which another server has recorded."""
        self._zero_ms = min(self._zero_ms, steady_ms() - elapsed_ms)

    def now(self) -> datetime:
        return max(timezone.now(), self._started_at + (steady_ms() - self._zero_ms) * _MS)
