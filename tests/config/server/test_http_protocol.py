"""The budget for bodies in flight, and their deadline."""

import socket
import sys
from contextlib import ExitStack

from tests.support.processes import PATIENCE, ROOT, Site
from tests.support.remote import Remote

TIGHT = """
from config.commands import serve
def application(make=serve._application):
    import daphne.server
    from config.server import http_protocol
    http_protocol.BUDGET, http_protocol.DEADLINE_S = 150_000, 3
    return make()
serve._application = application
from config.cli import main
raise SystemExit(main())
"""
HEAD = b"POST /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 200000\r\n\r\n"


def test_slow_uploads_are_refused_in_turn_and_leave_room_for_forms():
    with Site(command=(sys.executable, "-c", TIGHT), PYTHONPATH=ROOT) as site, ExitStack() as held:
        player = Remote(site.deal_today().start())
        address = ("127.0.0.1", site.port)
        lines = [held.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(3)]
        for line, sent in zip(lines, [HEAD + b" " * 100_000] * 2 + [HEAD[:-4]], strict=True):
            line.sendall(sent)
        assert player.start_daily()
        statuses = sorted(line.recv(12)[9:] for line in lines)
        assert statuses == [b"408", b"408", b"503"]

        # The budget is whole again after refusals and after answers.
        for _ in range(3):
            answer = player.post("/api/v1/games", {"record": "#" * 140_000})
            assert answer.status_code == 422
