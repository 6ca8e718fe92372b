"""Daphne's websocket, writing at once and keeping no endless queue for a client that won't read."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

__all__ = ["Wire"]

MAX_UNREAD_BYTES = 1024 * 1024
"""Beyond the kernel's buffer. The state of the longest game is about a tenth of it."""
_FINAL_TEXT_FRAME = 0x81
_LONGEST_SHORT_FRAME = 125


class Wire(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        transport = self.transport
        unread = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if unread > MAX_UNREAD_BYTES:
            # It reconnects to a fresh state, if it is still there.
            self.dropConnection(abort=True)
        elif unread or binary or len(text := content.encode()) > _LONGEST_SHORT_FRAME:
            super().serverSend(content, binary)
        else:
            # Twisted would first ask the kernel whether it may write, and then tell it to stop
            # asking. For a frame like `moved`, that costs several times as much as the write.
            frame = bytes((_FINAL_TEXT_FRAME, len(text))) + text
            written = transport.writeSomeData(frame)
            # Twisted's own path takes what didn't fit, and meets any error again.
            transport.write(frame[written:] if isinstance(written, int) else frame)
