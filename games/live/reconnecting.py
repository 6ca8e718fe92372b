"""Spreads out the reconnections when a server stops, so that the others aren't swamped."""

import random

from games.live.socket import TRY_AGAIN, Socket
from games.live.socket_messages import ReconnectMessage

_LEAST_MS, _MOST_MS = 500, 10_000
_MS_PER_CLIENT = 2


async def send_away(socket: Socket, crowd: int) -> None:
    """Closes the socket with a random reconnection delay, which grows with `crowd`."""
    spread_ms = min(_MOST_MS, _LEAST_MS + crowd * _MS_PER_CLIENT)
    await socket.say(ReconnectMessage(after_ms=random.randrange(spread_ms)).frame())
    await socket.end(TRY_AGAIN)
