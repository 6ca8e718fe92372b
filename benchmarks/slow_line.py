"""A local TCP relay that adds a fixed round-trip latency to a server."""

import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


def _carry(source: socket.socket, sink: socket.socket, delay: float) -> None:
    """Reading goes on while earlier bytes wait, so that delays overlap and don't add up."""
    waiting: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def read() -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                waiting.put((time.monotonic() + delay, chunk))
        waiting.put((0, b""))

    Thread(target=read, daemon=True).start()
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, chunk in iter(waiting.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def slow_line(port: int, round_trip_ms: int) -> Iterator[str]:
    """Yields a URL that reaches the server on `port` with the added latency."""
    delay = round_trip_ms / 2000

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                Thread(target=_carry, args=(self.request, server, delay), daemon=True).start()
                _carry(server, self.request, delay)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()
