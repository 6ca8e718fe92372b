"""Daphne's websocket, with short ways for a move's two frames, and no endless queue."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from config.server import socket_trouble

__all__ = ["DirectWebSocket", "write_at_once"]

MAX_UNREAD_BYTES = 1024 * 1024
"""Beyond the kernel's buffer. The state of the longest game is about a tenth of it."""
_FINAL_TEXT, _FINAL_BINARY = 0x81, 0x82
_MASKED = 0x80


class DirectWebSocket(WebSocketProtocol):  # type: ignore[misc]
    @classmethod
    def with_options_of(cls, factory: Any) -> type["DirectWebSocket"]:
        """Autobahn would copy them to each socket, and pretty-print them for a log that is off."""
        # Some are functions, which must not become methods.
        options = {name: staticmethod(getattr(factory, name)) for name in cls.CONFIG_ATTRS}
        return type(cls.__name__, (cls,), options | {"CONFIG_ATTRS": ()})

    def dataReceived(self, data: bytes) -> None:
        """Autobahn reads all but a move's usual form: one short frame of ASCII, whole and alone."""
        if (
            self.state == self.STATE_OPEN
            and not (self.data or self.current_frame or self.inside_message)
            # Any frame counts as the answer to a ping.
            and not self.autoPingTimeoutCall
            and (text := _short_text(data))
        ):
            self.onMessage(text, False)
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Not through Autobahn, which holds what we send to the small limit on what we receive."""
        if self.state != self.STATE_OPEN:
            return
        if _unread(self.transport) > MAX_UNREAD_BYTES:
            # It reconnects to a fresh state, if it is still there.
            self.dropConnection(abort=True)
            return
        frame = _frame(_FINAL_BINARY, content) if binary else _frame(_FINAL_TEXT, content.encode())
        write_at_once(self.transport, frame)

    def failHandshake(self, reason: str, code: int = 400, responseHeaders: Any = None) -> None:
        """Such as for a proxy that passes on Upgrade, but not Connection."""
        if code == 400:
            socket_trouble.bad_handshake(reason)
        super().failHandshake(reason, code, responseHeaders)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Autobahn resolves this with the socket itself, a cycle that outlasts the connection.
        self.is_closed = None


def write_at_once(transport: Any, data: bytes) -> None:
    """Twisted would first ask the kernel whether it may write, and then tell it to stop asking.

    For a frame like `moved`, that costs several times as much as the write.
    """
    written = 0 if _unread(transport) else transport.writeSomeData(data)
    # Twisted's own path takes what didn't fit, and meets any error again.
    transport.write(data[written:] if isinstance(written, int) else data)


def _unread(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _short_text(frame: bytes) -> bytes | None:
    size = len(frame) - 6
    if not (0 < size < 126 and frame[0] == _FINAL_TEXT and frame[1] == _MASKED | size):
        return None
    mask = (frame[2:6] * 32)[:size]
    text = (int.from_bytes(frame[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text if text.isascii() else None


def _frame(kind: int, payload: bytes) -> bytes:
    """As in section 5.2 of RFC 6455."""
    size = len(payload)
    if size < 126:
        return bytes((kind, size)) + payload
    if size < 65536:
        return bytes((kind, 126)) + size.to_bytes(2) + payload
    return bytes((kind, 127)) + size.to_bytes(8) + payload
