"""Twisted's HTTP connection, refusing a large body before Daphne has stored any of it."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from twisted.web.http import HTTPChannel

from config.errors import respond, too_large

__all__ = ["Intake"]

_LINGER_S = 5
"""Closing on a client that is still sending resets the connection, and loses it the answer."""
_Channel: Any = HTTPChannel


class Intake(_Channel):  # type: ignore[misc]
    _is_refused = False
    _chunked_bytes = 0

    def allHeadersReceived(self) -> None:
        self._chunked_bytes = 0
        # Daphne would let any client choose the prefix of every link.
        self.requests[-1].requestHeaders.removeHeader(b"Daphne-Root-Path")
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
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
                self._refuse()
        if not self._is_refused:
            super().rawDataReceived(data)

    def _refuse(self) -> None:
        self._is_refused = True
        request = HttpRequest()
        request.path = self._path.decode("latin-1")
        response = respond(request, too_large())
        response.headers["Content-Length"] = len(response.content)
        response.headers["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self.setTimeout(_LINGER_S)
