"""Daphne, with the defaults changed that hurt a site made of many long-lived sockets."""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

# This import installs the reactor, so it must come before Twisted's.
from daphne.server import Server
from django.urls import get_resolver
from twisted.internet import reactor as installed_reactor
from twisted.internet.defer import Deferred

from config.server.http_protocol import LimitedFactory
from config.server.websocket_protocol import LimitedWebSocket

# A move is under a hundred bytes. Daphne would take a mebibyte.
MAX_MESSAGE_BYTES = 4096
# The shutdown waits total less than the ten seconds after which Docker kills a container.
_FLUSH_SECONDS = 7
_GOODBYE_SECONDS = 1

logger = logging.getLogger(__name__)
reactor: Any = installed_reactor


def launch(
    application: Any,
    listener: socket.socket,
    *,
    on_ready: Callable[[], None],
    on_stop: Callable[[], Awaitable[None]],
) -> None:
    """Serve until SIGTERM or SIGINT, then await `on_stop` while the sockets are still open."""
    _allow_many_sockets()
    # Load the views now, so that the first visitor doesn't wait.
    get_resolver().check()
    _Server(application, listener, on_ready, on_stop).run()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        # macOS refuses some limits that are below the hard one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class _Server(Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Any,
        listener: socket.socket,
        on_ready: Callable[[], None],
        on_stop: Callable[[], Awaitable[None]],
    ) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=self._adopt,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_max_frame_size=MAX_MESSAGE_BYTES,
            # The handshake waits for the database, which is slowest when everyone arrives.
            websocket_handshake_timeout=20,
        )
        # Daphne insists on being given an endpoint, but its `fd:` kind knows only IPv4.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready
        self._on_stop = on_stop

    def _adopt(self) -> None:
        # A client that sends too much is told so, with close code 1009, rather than cut off.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.ws_factory.protocol = LimitedWebSocket
        self._listener.setblocking(False)
        self._port = reactor.adoptStreamPort(
            self._listener.fileno(), self._listener.family, LimitedFactory(self)
        )
        self._listener.close()
        # Deferred until the signal handlers are installed and the event loop is running.
        reactor.callLater(0, self._on_ready)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this on a signal. Its own version cancels every consumer mid-move."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        self._port.stopListening()
        try:
            await asyncio.wait_for(self._on_stop(), _FLUSH_SECONDS)
        except Exception:
            logger.exception("Stopping with unacknowledged moves, which clients will send again")
        running = [
            task
            for details in self.connections.values()
            if (task := details.get("application_instance"))
        ]
        if running:
            await asyncio.wait(running, timeout=_GOODBYE_SECONDS)
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=_GOODBYE_SECONDS)
