"""Daphne's websocket, writing at once and keeping no endless queue for a client that won't read."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

__all__ = ["Wire"]

MAX_UNREAD_BYTES = 1024 * 1024
"""Beyond the kernel's buffer. The state of the longest game is about a tenth of it."""
_FINAL_TEXT, _FINAL_BINARY = 0x81, 0x82


class Wire(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Not through Autobahn, which holds what we send to the small limit on what we receive."""
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unread > MAX_UNREAD_BYTES:
            # It reconnects to a fresh state, if it is still there.
            self.dropConnection(abort=True)
            return
        frame = _frame(_FINAL_BINARY, content) if binary else _frame(_FINAL_TEXT, content.encode())
        # Twisted would first ask the kernel whether it may write, and then tell it to stop asking.
        # For a frame like `moved`, that costs several times as much as the write.
        written = 0 if unread else transport.writeSomeData(frame)
        # Twisted's own path takes what didn't fit, and meets any error again.
        transport.write(frame[written:] if isinstance(written, int) else frame)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Autobahn resolves this with the socket itself, a cycle that outlasts the connection.
        self.is_closed = None


def _frame(kind: int, payload: bytes) -> bytes:
    """As in section 5.2 of RFC 6455."""
    size = len(payload)
    if size < 126:
        return bytes((kind, size)) + payload
    if size < 65536:
        return bytes((kind, 126)) + size.to_bytes(2) + payload
    return bytes((kind, 127)) + size.to_bytes(8) + payload
