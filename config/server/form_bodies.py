"""Measures a form before Django decodes it, and lets go of every body once it is answered."""

import codecs
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.refusals import Refusal
from config.errors import respond, too_many_fields
from games.engine import MAX_RECORD_BYTES
from games.engine.records import TOO_LONG

__all__ = ["BodyMiddleware"]

MAX_TEXT = 16 * 1024
"""Characters in all of a form's fields but a record."""
# Roomy, so that a record that is merely too long is refused beside its field.
MAX_RECORD_TEXT = 2 * MAX_RECORD_BYTES
MAX_PARTS = 12
# Python decodes escapes one at a time. This is enough for a record made of nothing else.
_MAX_ESCAPES = MAX_RECORD_BYTES + 1024
_UNESCAPED = bytes(set(range(128)) - set(b"%"))
# A client may name any of Python's codecs, and some are quadratic.
_CHARSETS = ("utf-8", "ascii", "iso8859-1", "cp1252")
# The forms that begin a game refuse with 400, and all others with 422.
_GAME_FORMS = ("/play", "/races/")


class BodyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.encoding and codecs.lookup(request.encoding).name not in _CHARSETS:
            request.encoding = "utf-8"
        try:
            refusal = _refusal(request) if request.method == "POST" else None
            return respond(request, refusal) if refusal else self._get_response(request)
        finally:
            _let_go(request)


def _refusal(request: HttpRequest) -> Refusal | None:
    if request.content_type == "multipart/form-data":
        boundary = (request.content_params or {}).get("boundary", "")
        if boundary and request.body.count(f"--{boundary}".encode()) > MAX_PARTS + 1:
            return Refusal(400, "bad_request", f"A form has at most {MAX_PARTS} parts.")
    elif request.content_type != "application/x-www-form-urlencoded":
        return None
    elif request.body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        return too_many_fields()
    elif len(request.body.translate(None, _UNESCAPED)) > _MAX_ESCAPES:
        longest = max(request.body.split(b"&", 100), key=len)
        return _too_long(request, longest[:60].partition(b"=")[0].decode(errors="replace"))
    sizes = Counter(
        {name: len(name) + sum(map(len, values)) for name, values in request.POST.lists()}
    )
    if sizes.pop("record", 0) > MAX_RECORD_TEXT:
        return _too_long(request, "record")
    # curl labels JSON as a form, and the API reads it as JSON all the same.
    if sizes.total() > MAX_TEXT and not request.path.startswith("/api/"):
        return _too_long(request, sizes.most_common(1)[0][0][:60])
    return None


def _too_long(request: HttpRequest, field: str) -> Refusal:
    status = 400 if request.path.startswith(_GAME_FORMS) else 422
    cause = TOO_LONG if field == "record" else "That is far too long."
    return Refusal(status, "bad_request", f"{field}: {cause}")


def _let_go(request: HttpRequest) -> None:
    """A request and its forms lie in reference cycles, and full collections are rare."""
    if vars(request).pop("_body", None):
        vars(request)["_stream"].close()
    if isinstance(form := vars(request).get("_post"), QueryDict):
        dict.clear(form)
