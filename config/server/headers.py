"""Keeps from Python's parsers the two headers that they read in quadratic time."""

import re
from typing import Any

from django.http import HttpRequest

from config.errors import respond
from core.refusals import Refusal

__all__ = ["with_plain_headers"]

MAX_CONTENT_TYPE = 256
# Such a parameter names a codec to be decoded with, and Django fails on an unknown one.
_ENCODED_PARAMETER = re.compile(rb"\*\s*=")


def with_plain_headers(application: Any) -> Any:
    async def screen(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = scope["headers"]
        kind = b",".join(value for name, value in headers if name == b"content-type")
        is_odd = len(kind) > MAX_CONTENT_TYPE or _ENCODED_PARAMETER.search(kind)
        if is_odd and scope["type"] == "http":
            await _refuse(scope["path"], send)
            return
        if any(name == b"cookie" and b"\\" in value for name, value in headers):
            plain = [(name, _unescaped(v) if name == b"cookie" else v) for name, v in headers]
            scope = {**scope, "headers": plain}
        await application(scope, receive, send)

    return screen


def _unescaped(cookies: bytes) -> bytes:
    """None of ours has a backslash. One that has may be a neighbouring site's, so is no fault."""
    return b";".join(cookie for cookie in cookies.split(b";") if b"\\" not in cookie)


async def _refuse(path: str, send: Any) -> None:
    request = HttpRequest()
    request.path = path
    message = f"Content-Type: Use at most {MAX_CONTENT_TYPE} bytes, and no encoded parameter."
    response = respond(request, Refusal(400, "bad_request", message))
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": 400, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
