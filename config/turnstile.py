"""Lets requests into Django a few at a time, in order of arrival.

Django gives each request a thread, without limit. A crowd of them would fight for the interpreter,
and take the pooled connections that the sockets and the move writer need.
"""

import asyncio
import json
from typing import Any
from weakref import WeakKeyDictionary

__all__ = ["AT_ONCE", "in_turns"]

AT_ONCE = 12
PATIENCE_S = 30.0

_BUSY = {"code": "busy", "message": "The server is too busy. Try again in a moment."}


def in_turns(application: Any) -> Any:
    turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()

    async def admit(scope: dict[str, Any], receive: Any, send: Any) -> None:
        turn = turns.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(AT_ONCE))
        try:
            async with asyncio.timeout(PATIENCE_S):
                await turn.acquire()
        except TimeoutError:
            headers = [(b"content-type", b"application/json"), (b"retry-after", b"5")]
            await send({"type": "http.response.start", "status": 503, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps(_BUSY).encode()})
            return
        try:
            await application(scope, receive, send)
        finally:
            turn.release()

    return admit
