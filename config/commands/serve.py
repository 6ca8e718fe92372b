"""`farmers-wife serve`: take the port, migrate, and hand the site to Daphne."""

import argparse
import errno
import ipaddress
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import django
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from config.commands import notes
from config.environment import SetupError
from config.server import metrics
from config.upkeep.migrating import migrate

# Daphne's default of 50 drops connections when players all arrive at midnight.
_BACKLOG = 4096


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="farmers-wife serve",
        description="Set up the database, then serve pages, assets, the API and sockets.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--metrics-host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics; default: none")
    parser.add_argument("--workers", type=int, default=1, help="server processes; default: 1")
    options = parser.parse_args(arguments)

    django.setup()
    logging.captureWarnings(True)
    _check_workers(options.workers)
    with ExitStack() as held:
        listener = held.enter_context(_listen(options.host, options.port))
        if options.metrics_port is not None:
            _listen(options.metrics_host, options.metrics_port, "--metrics-", lowest=1).close()
        migrate()
        for note in _notes(listener, held, options.workers):
            print(f"Note: {note}", file=sys.stderr)
        if options.workers == 1:
            _serve(options, listener, greets=True)
        else:
            from config.server.workers import supervise

            # A fork must not inherit the pool's connections and threads.
            connection.close()
            connection.close_pool()  # type: ignore[attr-defined]
            supervise(partial(_serve, options), listener, options.workers)
    return 0


def _serve(options: argparse.Namespace, listener: socket.socket, greets: bool) -> None:
    application = _application()

    from config.server.background import working_in_background
    from config.server.launcher import launch
    from games.live.hub import Hub
    from games.live.runtime import shut_down, singleton

    greeting = f"Farmer's Wife is at {_address(listener)} (Ctrl-C stops it)"

    def begin() -> None:
        # Views publish through the hub, so start it even if no socket is open yet.
        singleton(Hub)
        if greets:
            print(greeting, flush=True)

    def lead() -> None:
        if options.metrics_port is not None:
            metrics.serve_metrics(options.metrics_host, options.metrics_port)

    metrics.prepare()
    with working_in_background(on_lead=lead):
        launch(application, listener, on_ready=begin, on_stop=shut_down)


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= 64:
        raise SetupError(f"--workers must be from 1 to 64, not {workers}.")
    if workers > 1 and not notes.uses_postgres():
        raise SetupError(
            "SQLite lets one process write at a time, so more workers would only wait for each "
            "other. Use --workers 1, or set DATABASE_URL and REDIS_URL."
        )
    if workers > 1 and not settings.REDIS_URL:
        raise SetupError(
            "Workers pass moves and rate counts to each other by Redis. Set REDIS_URL."
        )


def _application() -> Any:
    """Imports the ASGI application, which writes this release's assets to the data folder."""
    try:
        from config.asgi import application
    except OSError as error:
        place = settings.DATA_DIR / "static"
        raise SetupError(f"The assets can't be written to {place}: {error.strerror}.") from None
    return application


def _listen(host: str, port: int, flag: str = "--", lowest: int = 0) -> socket.socket:
    if not lowest <= port <= 65535:
        raise SetupError(f"{flag}port must be from {lowest} to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family, backlog=_BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use on {host}. Choose another with {flag}port."
            ) from None
        cause = str(error.strerror).partition(" (while")[0]
        raise SetupError(f"Can't listen on {flag}host {host} {flag}port {port}: {cause}.") from None


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _notes(listener: socket.socket, held: ExitStack, workers: int) -> Iterator[str]:
    if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        yield from notes.on_reach()
    yield from notes.on_sharing()
    yield from notes.on_connections(workers)
    if settings.REDIS_URL:
        yield from notes.on_redis(settings.REDIS_URL)
    elif not notes.uses_postgres():
        try:
            held.enter_context(FileLock(settings.DATA_DIR / "serve.lock", timeout=0))
        except Timeout:
            yield "another server uses this DATA_DIR; without REDIS_URL its updates come late."
