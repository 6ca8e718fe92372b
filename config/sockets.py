"""The websocket routes, behind an origin check that connections with a bearer token skip."""

from typing import Any
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from accounts.bearers import LEAGUE_KEY, Bearer, bearer_in
from config.server import socket_trouble
from friends.events.socket import EventSocket
from friends.leagues.socket import CallsSocket, LeagueLadderSocket, LeagueSocket
from games.live.check_socket import CheckSocket
from games.live.game_socket import GameSocket
from games.live.socket import Socket
from games.races.socket import RaceSocket
from leaderboards.daily.socket import BoardSocket
from leaderboards.ladder.socket import LadderSocket

SOCKETS: dict[str, type[Socket]] = {
    "ws/games/<game_id>": GameSocket,
    "ws/races/<race_id>": RaceSocket,
    "ws/events/<event_id>": EventSocket,
    "ws/leaderboards/daily/<date>": BoardSocket,
    "ws/leagues/<league_id>/daily/<date>": LeagueSocket,
    "ws/leaderboards/ladder": LadderSocket,
    "ws/leagues/<league_id>/ladder": LeagueLadderSocket,
    "ws/leagues/calls": CallsSocket,
    "ws/check": CheckSocket,
}

_deny = WebsocketDenier.as_asgi()
_paths = [path(route, socket.as_asgi()) for route, socket in SOCKETS.items()]
_routes = CookieMiddleware(URLRouter([*_paths, re_path("", _deny)]))


def is_own_origin(origin: str, host: str) -> bool:
    """Channels' own validator ignores scheme and port, and cookies are shared between ports."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        parts = urlsplit(origin)
    except ValueError:
        return False
    schemes = ("https",) if settings.SESSION_COOKIE_SECURE else ("http", "https")
    return parts.scheme in schemes and parts.netloc == host and _is_own_host(host)


def _is_own_host(host: str) -> bool:
    return validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    headers = dict(scope["headers"])
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    secret = bearer_in(headers.get(b"authorization", b"").decode("latin-1"))
    # The origin check protects cookies, which are ignored when there is a bearer token.
    if not (is_own_origin(origin, host) if secret is None else _is_own_host(host)):
        socket_trouble.foreign(origin, host)
        await _deny(scope, receive, send)
    elif secret is None:
        await _routes(scope, receive, send)
    else:
        cookies = {} if secret.startswith(LEAGUE_KEY) else Bearer(secret)
        await _routes.inner({**scope, "cookies": cookies}, receive, send)
