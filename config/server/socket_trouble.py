"""Logs why sockets fail to open, which a browser is never told."""

import logging
import time
from math import inf
from typing import Any

from django.http import HttpRequest

from config.errors import respond
from core.refusals import Refusal

logger = logging.getLogger(__name__)

UPGRADE_ADVICE = (
    "Have the proxy speak HTTP/1.1 to the site, and pass on the Upgrade and Connection headers."
)
ORIGIN_ADVICE = (
    "Set the server's PUBLIC_URL to the address that players use, "
    "and have the proxy pass on the Host and Origin headers."
)
QUIET_S = 300
"""The minimum gap between identical warnings, since every open page retries every few seconds."""

_told_at: dict[str, float] = {}


def has_lost_upgrade(scope: dict[str, Any]) -> bool:
    """Whether a plain request began as a socket's handshake."""
    return scope["path"].startswith("/ws/") and b"sec-websocket-key" in dict(scope["headers"])


async def refuse_plain(send: Any) -> None:
    cause = "A socket's handshake came without its Upgrade header, which a proxy must have dropped."
    _tell(f"{cause} Nobody behind it can play. {UPGRADE_ADVICE}")
    response = respond(HttpRequest(), Refusal(426, "no_upgrade", f"{cause} {UPGRADE_ADVICE}"))
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": 426, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})


def bad_handshake(reason: str) -> None:
    _tell(f"A socket's handshake was refused: %.200r. {UPGRADE_ADVICE}", reason)


def foreign(origin: str, host: str) -> None:
    cause = "A socket was refused for its Origin %.200r or Host %.200r."
    _tell(f"{cause} If that is this site: {ORIGIN_ADVICE}", origin, host)


def _tell(message: str, *values: str) -> None:
    now = time.monotonic()
    if now - _told_at.get(message, -inf) >= QUIET_S:
        _told_at[message] = now
        logger.warning(message, *values)
