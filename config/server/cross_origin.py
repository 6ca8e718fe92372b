"""CORS: other origins may read a public site's API, or any site's with a token or league key.

Browsers hide a response marked `*` if the request carried cookies, so another origin reads only
what an anonymous visitor could. A site on loopback or a home network isn't meant to have such
visitors: there the header would expose it to every website that its players open.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts import bearers

_READS = ("GET", "HEAD")
_KEYED = "/api/v1/league-keys/"
_PREFLIGHT = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": ", ".join(_READS),
    "Access-Control-Allow-Headers": "Authorization, If-Modified-Since, If-None-Match",
    "Access-Control-Max-Age": "86400",
}


class CrossOriginMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return self._get_response(request)
        if _is_allowed_preflight(request):
            return HttpResponse(status=204, headers=_PREFLIGHT)
        response = self._get_response(request)
        if request.method in _READS and (settings.PUBLIC_URL or bearers.is_admitted(request)):
            response.headers["Access-Control-Allow-Origin"] = "*"
            response.headers["Access-Control-Expose-Headers"] = (
                "Content-Disposition, ETag, Retry-After"
            )
        return response


def _is_allowed_preflight(request: HttpRequest) -> bool:
    """A preflight carries no token, so the real request is checked again."""
    if request.method != "OPTIONS":
        return False
    will_read = request.headers.get("Access-Control-Request-Method") in _READS
    has_token = "authorization" in request.headers.get("Access-Control-Request-Headers", "").lower()
    has_key = request.path_info.startswith(_KEYED)
    return will_read and bool(settings.PUBLIC_URL or has_token or has_key)
