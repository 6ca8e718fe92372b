"""Sockets on the ASGI application in this process."""

import json

from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator

from config.sockets import application

PATIENCE_S = 30


async def call(function, *args, **kwargs):
    """Use the ORM or a `Visitor` from an async test."""
    return await database_sync_to_async(function)(*args, **kwargs)


class Line(WebsocketCommunicator):
    def __init__(self, path, visitor=None, origin="http://testserver"):
        headers = {"host": "testserver", "origin": origin, "cookie": visitor and visitor.cookies}
        super().__init__(
            application, path, [(k.encode(), v.encode()) for k, v in headers.items() if v]
        )

    async def hear(self):
        return json.loads(await self.receive_from(PATIENCE_S))

    async def send_move(self, seq, move, **more):
        await self.send_json_to({"type": "move", "seq": seq, "move": move, **more})

    async def move(self, seq, move, **more):
        await self.send_move(seq, move, **more)
        return await self.hear()

    async def play(self, moves, first=1):
        """Send every move without waiting, and return the answers."""
        for seq, move in enumerate(moves, start=first):
            await self.send_move(seq, move)
        return [await self.hear() for _ in moves]

    async def is_quiet(self):
        """Whether nothing was on its way: a ping is answered after all that came before it."""
        await self.send_json_to({"type": "ping"})
        return (await self.hear())["type"] == "pong"

    async def close_code(self):
        return (await self.receive_output(PATIENCE_S))["code"]
