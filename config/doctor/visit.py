"""Checks through PUBLIC_URL, and so through any proxy, as a visitor with no cookie."""

import json
import re
import secrets
import ssl
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings

from config.doctor.findings import Failure, Skipped
from config.server.socket_trouble import ORIGIN_ADVICE, UPGRADE_ADVICE

_MOST_BYTES = 1024 * 1024
_SCRIPT = re.compile(rb'src="(/static/(?:[0-9a-f]+/)?bundles/site/early\.js)"')
_ELSEWHERE = "Check that PUBLIC_URL's name and port lead to this site, with every path passed on."
_DOWN = "See that `farmers-wife serve` runs where the proxy looks for it, and read its log."
_SCHEME = "A port with TLS needs https:// there."
_NO_CERTIFICATE = (
    "The proxy has no certificate for this name. Check its DNS records, ports 80 and 443, "
    "and the proxy's log."
)
# The TLS alerts that Caddy and nginx send for a host name with no certificate.
_UNKNOWN_NAME = ("TLSV1_ALERT_INTERNAL_ERROR", "TLSV1_UNRECOGNIZED_NAME")
_READY = b'"ready"'


def pages() -> str:
    _script_of_today()
    with _asking("/healthz") as answer:
        # A proxy may block /healthz.
        health = json.loads(answer.read(_MOST_BYTES)) if answer.status == 200 else {}
    if failing := health.get("failing"):
        cause = f"The server's background work fails: {', '.join(failing)}."
        raise Failure(cause, "Its log has the cause.")
    workers = f" Its {health['workers']} workers are sound." if "workers" in health else ""
    return f"{settings.PUBLIC_URL} serves Today.{workers}"


def assets() -> str:
    advice = "Have the proxy pass /static/ on to the site, like any other path."
    with _asking(path := _script_of_today()) as answer:
        kind = answer.headers.get_content_type()
    if answer.status != 200 or "javascript" not in kind:
        raise Failure(f"{path} answers {answer.status}, as {kind}.", advice)
    return "A page's script is served."


def sockets() -> str:
    """Opens a socket by hand: Autobahn's client needs an event loop and hides the HTTP status."""
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": str(settings.PUBLIC_URL),
        "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
        "Sec-WebSocket-Version": "13",
    }
    with _asking("/ws/check", handshake) as answer:
        if answer.status != 101:
            cause = f"The handshake at /ws/check is answered with {answer.status}."
            raise Failure(cause, ORIGIN_ADVICE if answer.status == 403 else UPGRADE_ADVICE)
        # The second byte of a short frame is its length.
        head = answer.fp.read(2)
        if len(head) < 2 or _READY not in answer.fp.read(head[1]):
            advice = "Have the proxy carry WebSockets, and check the limit on open sockets."
            raise Failure("A socket opens, but the site's greeting doesn't come.", advice)
    return "A socket opens, and the site speaks on it."


def _script_of_today() -> str:
    if found := _SCRIPT.search(_get("/")):
        return found[1].decode()
    raise Failure(f"{settings.PUBLIC_URL} serves a page that isn't this site's.", _ELSEWHERE)


def _get(path: str) -> bytes:
    with _asking(path) as answer:
        if answer.status == 200:
            return answer.read(_MOST_BYTES)
    advice = {
        3: f"Set PUBLIC_URL to where it leads: {answer.headers.get('Location', '')[:200]!r}.",
        4: f"{ORIGIN_ADVICE} {_SCHEME}" if answer.status == 400 else _ELSEWHERE,
    }
    cause = f"{settings.PUBLIC_URL}{path} answers {answer.status}."
    raise Failure(cause, advice.get(answer.status // 100, _DOWN))


@contextmanager
def _asking(path: str, headers: dict[str, str] | None = None) -> Iterator[HTTPResponse]:
    if not (site := settings.PUBLIC_URL):
        raise Skipped("PUBLIC_URL is unset.")
    connect = HTTPSConnection if settings.BEHIND_TLS else HTTPConnection
    try:
        with closing(connect(urlsplit(site).netloc)) as line:
            line.request("GET", path, headers={"User-Agent": "farmers-wife", **(headers or {})})
            with line.getresponse() as answer:
                yield answer
    except ssl.SSLCertVerificationError as error:
        advice = "Renew it, for this name and with its chain. SSL_CERT_FILE names a private CA."
        raise Failure(f"{site} has a bad certificate: {error.verify_message}", advice) from None
    except (OSError, HTTPException) as error:
        advice = "Check PUBLIC_URL's scheme, name and port, and that the site and its proxy run."
        if isinstance(error, ssl.SSLError) and error.reason in _UNKNOWN_NAME:
            advice = _NO_CERTIFICATE
        raise Failure(f"{site} can't be reached: {error}", advice) from None
