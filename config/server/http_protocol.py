"""Twisted's HTTP connection, answering for assets and refusing large bodies ahead of Daphne."""

import re
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest
from twisted.web.http import HTTPChannel

from accounts.refusals import Refusal
from config.errors import respond, too_large
from config.server import assets
from config.server.websocket_protocol import write_at_once

__all__ = ["HttpProtocol"]

_LINGER_S = 5
"""Closing on a client that is still sending resets the connection, and loses it the answer."""
# Twisted decodes a chunked body piece by piece, on the event loop.
_MAX_CHUNKS = 4096
_Channel: Any = HTTPChannel

_PLAIN_GET = re.compile(
    rb"""GET\ (?P<path>/static/[!-~]++)\ HTTP/1\.1\r\n
    (?i:
        (?: accept-encoding:\ (?P<encodings>[ -~]{1,100}+)
          | connection:\ (?:keep-alive|(?P<close>close))
          | (?!accept-encoding|connection|content-|expect|if-|range|transfer-|upgrade)
            [a-z0-9-]++:[ -~]*+
        )\r\n
    )*\r\n""",
    re.VERBOSE,
)
"""One whole request, with no body and no header that could change the answer but for these two."""


class _Request(WebRequest):  # type: ignore[misc]
    chunks = 0

    def __init__(self, *args: Any) -> None:
        # Twisted would parse every form on the event loop, without a limit, and nobody reads it.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        self.chunks += 1
        super().handleContentChunk(data)


class HttpProtocol(_Channel):  # type: ignore[misc]
    _is_refused = False
    _chunked_bytes = 0

    def dataReceived(self, data: bytes) -> None:
        is_between_requests = self.persistent and not (self.requests or self._buffer)
        if not (is_between_requests and self._answer_for_asset(data)):
            super().dataReceived(data)

    def _answer_for_asset(self, data: bytes) -> bool:
        """A first visit asks for some eighty. Whatever is unusual goes the long way."""
        asked = len(data) <= self.totalHeadersSize and _PLAIN_GET.fullmatch(data)
        if not asked:
            return False
        answer = assets.prepared(asked["path"].decode(), (asked["encodings"] or b"").decode())
        if not answer:
            return False
        headers, body = answer
        closing = b"Connection: close\r\n" if asked["close"] else b""
        write_at_once(self.transport, b"HTTP/1.1 200 OK\r\n%b%b\r\n%b" % (headers, closing, body))
        self.resetTimeout()
        if closing:
            self.persistent = False
            self.loseConnection()
        return True

    def connectionMade(self) -> None:
        self.requestFactory = _Request
        super().connectionMade()

    def allHeadersReceived(self) -> None:
        self._chunked_bytes = 0
        # Daphne would let any client choose the prefix of every link.
        self.requests[-1].requestHeaders.removeHeader(b"Daphne-Root-Path")
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse(too_large(self._path.decode("latin-1")))
        else:
            super().allHeadersReceived()

    def allContentReceived(self) -> None:
        request = self.requests[-1]
        super().allContentReceived()
        if request.transport is None and request in self.requests:
            # A websocket has taken the connection, so this request would never be finished.
            self.requests.remove(request)

    def rawDataReceived(self, data: bytes) -> None:
        if self.length is None and not self._is_refused:
            self._chunked_bytes += len(data)
            if self._chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._refuse(too_large(self._path.decode("latin-1")))
            elif self.requests[-1].chunks > _MAX_CHUNKS:
                message = f"A body comes in at most {_MAX_CHUNKS:,} chunks."
                self._refuse(Refusal(413, "too_large", message))
        if not self._is_refused:
            super().rawDataReceived(data)

    def _refuse(self, refusal: Refusal) -> None:
        self._is_refused = True
        request = HttpRequest()
        request.path = self._path.decode("latin-1")
        response = respond(request, refusal)
        response.headers["Content-Length"] = len(response.content)
        response.headers["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self.setTimeout(_LINGER_S)
