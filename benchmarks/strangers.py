"""An HTTP client lean enough to bring a crowd to a server that shares its two cores."""

import asyncio
import json
import re

_TOKEN = "a" * 32
"""Django's CSRF check passes when the cookie and the header hold the same token."""


class Stranger:
    def __init__(self, port: int) -> None:
        self._port = port
        self.session = ""

    async def start_by_form(self) -> str:
        """Starts the daily, and gives the address of its page."""
        head, _ = await self._exchange("POST", "/daily/start", 302)
        return str(re.findall(r"(?i)\r\nlocation: (\S+)", head)[0])

    async def start_by_api(self) -> str:
        """Starts the daily, and gives the address of its page."""
        _, body = await self._exchange("POST", "/api/v1/daily/game", 200)
        return f"/games/{json.loads(body)['id']}"

    async def _exchange(self, method: str, path: str, status: int) -> tuple[str, bytes]:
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
