"""Links that leave the site: in invitations, QR codes, feeds, calendar entries and shared text."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def origin(request: HttpRequest) -> str:
    """The origin for shared links: PUBLIC_URL if set, since a site may have several host names."""
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def to(request: HttpRequest, path: str) -> str:
    return origin(request) + path


def are_local(request: HttpRequest) -> bool:
    """Whether links open only on the computer that runs the site."""
    host = urlsplit(origin(request)).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
