"""Keeps an outage from flooding the log, where every waiting move would report it again."""

import logging

QUIET_S = 10
_SOURCES = ("games.live.", "games.supervision", "config.server.background", "channels_redis.")


class Repeats(logging.Filter):
    """Lets each logging call in `_SOURCES` through at most once every `QUIET_S` seconds."""

    def __init__(self) -> None:
        super().__init__()
        self._spoke_at: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith(_SOURCES):
            return True
        line = record.pathname, record.lineno
        if abs(record.created - self._spoke_at.get(line, 0)) < QUIET_S:
            return False
        self._spoke_at[line] = record.created
        return True
