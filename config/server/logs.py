"""How the log is written, and what it leaves out."""

import json
import logging
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import parse_qs, unquote, urlsplit

from games import metrics

_HIDDEN = "[hidden]"
# Hiding a shorter password wherever its letters occur would garble the log, and give it away.
_SHORTEST_SECRET = 6
# Patterns for secrets in libraries' error messages. The first group of each is kept.
_SHAPES = [
    re.compile(shape)
    for shape in (
        r"(?i)((?:account(?:/|%2F)(?:reset|confirm)|invitations)(?:/|%2F))(?!finish\b)[\w%-]+",
        r"(://[^\s/:@]*:)[^\s/]+(?=@)",
        r"(?i)(password=)[^\s&]+",
        # PostgreSQL quotes the row, key or statement that it refuses.
        r"(?m)^((?:DETAIL|CONTEXT|LINE \d+): +).*",
        # Secret seeds, session keys and the proofs in mailed links.
        r"()[A-Za-z0-9]{32,}",
        # A run of eight or more cards, which could reveal a deal.
        r"()\b(?:(?:10|[2-9ATJQK])[CDHS]\b[ ,'\"]*){8,}",
    )
]


class NoTraceback(logging.Filter):
    """Keep a record to its one line, where that line already names the cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.exc_info = None
        return True


class Counted(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        metrics.LOGGED.labels(record.levelname.lower()).inc()
        return True


class Lines(logging.Formatter):
    """A JSON object or a line of text for each record, with secrets hidden in both."""

    def __init__(self, *, as_json: bool, key: str, urls: Sequence[str]) -> None:
        super().__init__()
        self._as_json = as_json
        passwords = [urlsplit(url).password or "" for url in urls]
        passwords += [
            each for url in urls for each in parse_qs(urlsplit(url).query).get("password", ())
        ]
        secrets = {key, *passwords, *map(unquote, passwords)}
        self._secrets = sorted(
            (each for each in secrets if len(each) >= _SHORTEST_SECRET), key=len, reverse=True
        )

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {
            "time": time.replace("+00:00", "Z"),
            "level": record.levelname,
            "logger": record.name,
            "message": self.hide(record.getMessage()),
        }
        if record.exc_info:
            fields["exception"] = self.hide(self.formatException(record.exc_info))
        if self._as_json:
            return json.dumps(fields)
        line = "{time} {level} {logger}: {message}".format(**fields)
        return f"{line}\n{fields['exception']}" if record.exc_info else line

    def hide(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        for shape in _SHAPES:
            text = shape.sub(rf"\1{_HIDDEN}", text)
        return text
