"""Limits the size of a request's body, so that no parser is given much work."""

import codecs
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from config.errors import respond, too_large

MAX_BODY = 32 * 1024
_TAKE_RECORDS = ("/play", "/play/deal", "/api/v1/games", "/api/v1/offline/games")
# A client may name any of Python's codecs, and some take quadratic time.
_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")


class BodyLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name not in _CHARSETS:
            request.encoding = "utf-8"
        # Reading the body applies Django's larger limit, DATA_UPLOAD_MAX_MEMORY_SIZE.
        size = len(request.body) if request.method == "POST" else 0
        if size > MAX_BODY and request.path not in _TAKE_RECORDS:
            return respond(request, too_large(MAX_BODY))
        return self._get_response(request)
