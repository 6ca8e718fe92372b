"""A client that reads the handshake's answer and nothing after it."""

import json
import select
import socket
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.processes import PATIENCE


class Deaf:
    def __init__(self, remote, path):
        site = remote.site
        self._line = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
        address = parse_uri(site.url.replace("http", "ws", 1) + path)
        request = ClientProtocol(address, origin=site.url).connect()
        request.headers["Cookie"] = "; ".join(map("=".join, remote.cookies.items()))
        self._line.sendall(request.serialize())
        assert self._line.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 101"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._line.close()

    def send(self, message, times):
        frame = Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)
        with suppress(ConnectionError):
            self._line.sendall(frame * times)

    def is_dropped(self):
        poll = select.poll()
        poll.register(self._line, select.POLLRDHUP)
        return bool(poll.poll(0))
