"""Seeds that are found ahead, so that a player seldom waits for the solver."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from core.lanes import Lane
from games import solving

_MORE, _MOST = 2, 32


class Spares:
    """A buffer of seeds. Its target size grows whenever a player waits for a single seed."""

    def __init__(self, find: Callable[[solving.Solver], list[str]]) -> None:
        self._find = find
        self._seeds: deque[str] = deque()
        self._wanted = 0
        self._finding = Lane(1)

    def expect(self) -> None:
        """Starts filling the buffer, because a player is about to ask."""
        self._wanted = max(self._wanted, _MORE)

    def take(self) -> str:
        with suppress(IndexError):
            return self._seeds.popleft()
        with self._finding.turn(solving.PATIENCE_S):
            with suppress(IndexError):
                return self._seeds.popleft()
            seed, *others = self._find(solving.QUICK)
            self._seeds += others
            if not others:
                self._wanted = min(_MOST, self._wanted + _MORE)
            return seed

    def top_up(self) -> bool:
        """Searches once if the buffer is short. Returns whether it searched."""
        if is_short := len(self._seeds) < self._wanted:
            self._seeds += self._find(solving.SLOW)
        return is_short
