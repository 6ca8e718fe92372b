"""A websocket client lean enough to load a server that shares its two cores."""

import asyncio
import json
import time
from collections.abc import Callable, Iterable
from typing import Any, cast

from tests.support.cases import WIN

_ROUND = [*WIN[:-1], "restart"]
"""A cycle of legal moves: a win without its last move, and then a restart."""
_PATIENCE_S = 120


class Line(asyncio.Protocol):
    def __init__(self) -> None:
        self.first: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self.on_message: Callable[[bytes], None] = lambda _: None
        self.seq = self.heard = 0
        self.faults: list[bytes] = []
        self._unread = b""
        self._is_upgraded = self._is_leaving = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.first.done():
            self.first.set_exception(ConnectionError(self._unread[:200]))
        if not self._is_leaving:
            self.faults.append(b"closed")

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._is_upgraded and b"\r\n\r\n" in data and data.startswith(b"HTTP/1.1 101"):
            data, self._is_upgraded = data.partition(b"\r\n\r\n")[2], True
        while self._is_upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            self._frame(data[0] & 15, data[start:end])
            data = data[end:]
        self._unread = data

    def _frame(self, kind: int, payload: bytes) -> None:
        if kind == 9:
            self._send(10, payload)
        elif kind == 1 and not self.first.done():
            self.first.set_result(payload)
        elif kind == 1:
            self.heard += 1
            if payload.startswith(b'{"type":"error"'):
                self.faults.append(payload)
            self.on_message(payload)

    def _send(self, kind: int, payload: bytes) -> None:
        # A zero mask still makes the server unmask, but leaves the payload unchanged.
        self._transport.write(bytes((128 | kind, 128 | len(payload), 0, 0, 0, 0)) + payload)

    def send_move(self) -> None:
        move, self.seq = _ROUND[self.seq % len(_ROUND)], self.seq + 1
        self._send(1, json.dumps({"type": "move", "seq": self.seq, "move": move}).encode())

    async def move(self) -> float:
        """Plays one move, and returns its round trip in milliseconds."""
        answered = asyncio.get_running_loop().create_future()
        self.on_message = answered.set_result
        start = time.perf_counter()
        self.send_move()
        await answered
        return (time.perf_counter() - start) * 1000

    def close(self) -> None:
        self._is_leaving = True
        self._send(8, (1000).to_bytes(2))
        self._transport.close()


async def dial(port: int, path: str, session: str = "") -> Line:
    transport, line = await asyncio.get_running_loop().create_connection(Line, "127.0.0.1", port)
    transport.write(
        f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nCookie: sessionid={session}\r\n\r\n".encode()
    )
    first = await asyncio.wait_for(line.first, _PATIENCE_S)
    assert not first.startswith(b'{"type":"error"'), first
    return line


async def dial_all(port: int, addresses: Iterable[tuple[str, str]]) -> list[Line]:
    """Opens sockets a few at a time, since plain Daphne's listen backlog is 50."""
    turns = asyncio.Semaphore(25)

    async def in_turn(path: str, session: str) -> Line:
        async with turns:
            return await dial(port, path, session)

    return await asyncio.gather(*(in_turn(*address) for address in addresses))


def hang_up(lines: Iterable[Line]) -> None:
    for line in lines:
        assert not line.faults, line.faults[:3]
        line.close()


async def until(condition: Callable[[], Any]) -> None:
    async with asyncio.timeout(_PATIENCE_S):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
