"""The whole site as one ASGI application, which any ASGI server can run."""

import os
from importlib import import_module
from typing import Any

import django
from django.conf import settings

from config.server import socket_trouble
from config.server.assets import with_assets
from config.server.handler import Handler
from config.server.headers import with_plain_headers
from games import metrics

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

_http = with_plain_headers(with_assets(Handler()))
# Consumers import models, which can't be imported until Django is set up, just above.
_sockets = with_plain_headers(import_module("config.sockets").application)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    is_socket = scope["type"] == "websocket"
    if settings.BEHIND_TLS:
        # PUBLIC_URL implies that a proxy terminates TLS, so no forwarded header is trusted.
        scope = {**scope, "scheme": "wss" if is_socket else "https"}
    if is_socket:
        with metrics.SOCKETS.track_inprogress():
            await _sockets(scope, receive, send)
    elif socket_trouble.has_lost_upgrade(scope):
        await socket_trouble.refuse_plain(send)
    else:
        await _http(scope, receive, send)
