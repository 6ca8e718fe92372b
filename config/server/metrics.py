"""Metrics have a port of their own, so that no proxy rule has to keep them private."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from prometheus_client import disable_created_metrics, start_http_server

from config.environment import SetupError
from games import metrics


@contextmanager
def serving_metrics(host: str, port: int) -> Iterator[None]:
    if not 1 <= port <= 65535:
        raise SetupError(f"--metrics-port must be from 1 to 65535, not {port}.")
    disable_created_metrics()  # type: ignore[no-untyped-call]
    try:
        server, _ = start_http_server(port, host.strip("[]"))
    except OSError as error:
        raise SetupError(
            f"Can't listen on --metrics-host {host} --metrics-port {port}: {error.strerror}."
        ) from None
    if pool := getattr(connection, "pool", None):
        waiting = metrics.QUEUED.labels("database")
        waiting.set_function(lambda: pool.get_stats().get("requests_waiting", 0))
    with server:
        try:
            yield
        finally:
            server.shutdown()
