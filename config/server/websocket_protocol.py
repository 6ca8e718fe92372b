"""Daphne's websocket, changed to drop a client that doesn't read."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from config.server import socket_trouble

MAX_UNREAD_BYTES = 1024 * 1024
"""The state of the longest game is about a tenth of this."""


class LimitedWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """As the transport's producer, the socket is told when the write buffer fills and empties."""

    _unread: int | None = None
    """The bytes sent since the write buffer filled, or None while the buffer has room."""
    _has_queued = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unread = self._unread or 0

    def resumeProducing(self) -> None:
        self._unread = None

    stopProducing = resumeProducing

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        payload = content if binary else content.encode()
        if self._unread is not None:
            self._unread += len(payload)
            if self._unread > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        # `sendMessage` would apply the small limit that is meant for incoming messages.
        self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def sendData(self, data: bytes, *options: Any, **named: Any) -> None:
        """Writes at once. Waiting for the reactor would add a quarter to the CPU of each move."""
        if not self._has_queued:
            written = self.transport.writeSomeData(data)
            if written == len(data):
                return
            # From now on, a direct write could overtake what is queued.
            self._has_queued = True
            data = data[written:] if isinstance(written, int) else data
        super().sendData(data, *options, **named)

    def failHandshake(self, reason: str, code: int = 400, responseHeaders: Any = None) -> None:
        """A handshake fails here if, for example, a proxy passes on Upgrade but not Connection."""
        if code == 400:
            socket_trouble.bad_handshake(reason)
        super().failHandshake(reason, code, responseHeaders)
