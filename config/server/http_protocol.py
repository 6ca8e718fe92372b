"""Daphne stores a whole body before Django sees it, so the server's own limit is applied here."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.http import HttpRequest
from twisted.internet.protocol import Protocol

from config.errors import as_json, as_page, too_large
from core.refusals import Refusal

_LINGER_S = 5
"""The delay before closing. Closing mid-upload would reset the connection and lose the response."""
# Twisted decodes each chunk on the event loop.
_MAX_CHUNKS = 4096


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _LimitedRequest
        return protocol


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    _size = _chunks = 0
    _is_refused = False

    def __init__(self, *args: Any) -> None:
        # Django parses forms. Twisted would parse them too, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        # With this header, any client could choose the prefix of every link.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        super().gotLength(length)
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse(too_large())

    def handleContentChunk(self, data: bytes) -> None:
        if self._is_refused:
            return
        self._size += len(data)
        self._chunks += self.requestHeaders.hasHeader(b"Transfer-Encoding")
        if self._size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse(too_large())
        elif self._chunks > _MAX_CHUNKS:
            self._refuse(Refusal(413, "too_large", f"A body has at most {_MAX_CHUNKS:,} chunks."))
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if not self._is_refused:
            super().requestReceived(*request_line)

    def _refuse(self, refusal: Refusal) -> None:
        self._is_refused = True
        self.content.close()
        # Twisted gives the path only after the body, so Accept tells a browser from a program.
        is_browser = b"xhtml" in (self.getHeader(b"Accept") or b"")
        response = as_page(HttpRequest(), refusal) if is_browser else as_json(refusal)
        response.headers["Content-Length"] = len(response.content)
        response.headers["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        # The base protocol discards the rest of the body.
        self.transport.protocol = Protocol()
        self.server.protocol_disconnected(self)
        self.channel.setTimeout(None)
        self.channel.callLater(_LINGER_S, self.transport.abortConnection)
