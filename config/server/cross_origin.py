"""Lets a page of any origin read the API.

A browser shows a page no answer marked `*` if the request carried cookies. So such a page reads
what a stranger could, or what its own token or key may.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

__all__ = ["CrossOriginMiddleware"]

_READS = ("GET", "HEAD")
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
        wanted = request.META.get("HTTP_ACCESS_CONTROL_REQUEST_METHOD")
        if request.method == "OPTIONS" and wanted in _READS:
            return HttpResponse(status=204, headers=_PREFLIGHT)
        response = self._get_response(request)
        if request.method in _READS:
            response.headers["Access-Control-Allow-Origin"] = "*"
            response.headers["Access-Control-Expose-Headers"] = (
                "Content-Disposition, ETag, Retry-After"
            )
        return response
