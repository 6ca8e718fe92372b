import subprocess
import sys

from tests.support.processes import PATIENCE, ROOT

# In a process of its own, since Twisted's reactor runs only once.
SCENE = r"""
import asyncio
from config.server import connection_checks as checks

HANDSHAKE = (
    "GET %s HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)

async def application(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    if scope["path"] == "/failing":
        raise ValueError("on purpose")
    await (asyncio.Event().wait() if scope["path"] == "/stuck" else receive())

async def play():
    try:
        for path in ["/failing", "/stuck", "/quiet", "/quiet", "/quiet"]:
            lines.append((path, *await asyncio.open_connection(*server.listening_addresses[0])))
            lines[-1][2].write((HANDSHAKE % path).encode())
            await lines[-1][1].readuntil(b"\r\n\r\n")
        for path, reader, writer in lines:
            while (first := await reader.readexactly(2))[0] == 0x89 and path == "/failing":
                await reader.readexactly(first[1])
            print(path, {0x88: "closed", 0x89: "pinged"}[first[0]])
        for _, _, writer in lines:
            writer.close()
        while server.connections or server._ending:
            await asyncio.sleep(0.05)
        print("forgotten")
    finally:
        server.stop()

lines, checks._AT_ONCE = [], 2
server = checks.QuickChecks(
    application,
    endpoints=["tcp:0:interface=127.0.0.1"],
    ping_interval=0,
    application_close_timeout=0,
    ready_callable=lambda: checks.reactor.callLater(0, lambda: asyncio.ensure_future(play())),
)
server.run()
"""


def test_every_socket_is_pinged_a_failed_one_is_closed_and_all_are_forgotten():
    done = subprocess.run(
        [sys.executable, "-c", SCENE], cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE
    )
    expected = ["/failing closed", "/stuck pinged", *["/quiet pinged"] * 3, "forgotten"]
    assert done.stdout.splitlines() == expected, done.stderr
    assert "on purpose" in done.stderr
    assert "took too long to shut down" in done.stderr
