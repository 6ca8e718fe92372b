"""An HTTP client lean enough to bring a crowd to a server that shares its two cores."""

import asyncio
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TOKEN = "a" * 32
"""Django's CSRF check passes when the cookie and the header hold the same token."""


class Stranger:
    def __init__(self, port: int) -> None:
        self._port = port
        self.session = ""

    async def start_by_form(self) -> str:
        """Starts the daily, and gives the address of its page."""
        head, _ = await self.ask("POST", "/daily/start", 302)
        return str(re.findall(r"(?i)\r\nlocation: (\S+)", head)[0])

    async def start_by_api(self) -> str:
        """Starts the daily, and gives the address of its page."""
        _, body = await self.ask("POST", "/api/v1/daily/game")
        return f"/games/{json.loads(body)['id']}"

    async def ask(self, method: str, path: str, status: int = 200) -> tuple[str, bytes]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        login = f"; sessionid={self.session}" if self.session else ""
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Content-Length: 0\r\nCookie: csrftoken={_TOKEN}{login}\r\n"
            f"X-CSRFToken: {_TOKEN}\r\n\r\n".encode()
        )
        head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        assert head.startswith(b"HTTP/1.1 %d" % status), (head, body)
        if session := re.search(rb"sessionid=(\w+)", head):
            self.session = session[1].decode()
        return head.decode(), body


@asynccontextmanager
async def bystander(port: int, path: str) -> AsyncIterator[list[float]]:
    """Asks for a page again and again meanwhile, and collects the seconds that each took."""
    times: list[float] = []
    done = asyncio.Event()

    async def keep_asking() -> None:
        while not done.is_set():
            began = time.perf_counter()
            await Stranger(port).ask("GET", path)
            times.append(time.perf_counter() - began)
            await asyncio.sleep(0.25)

    await Stranger(port).ask("GET", path)
    asking = asyncio.create_task(keep_asking())
    yield times
    done.set()
    await asking
