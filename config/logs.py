"""What the log leaves out."""

import logging

__all__ = ["NoTraceback"]


class NoTraceback(logging.Filter):
    """Keep a record to its one line, where that line already names the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.exc_info = None
        return True
