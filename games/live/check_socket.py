"""A socket that lets a page check that websockets work before it starts a clock."""

from typing import Literal

from games.live.socket import Socket
from games.live.socket_messages import Message


class ReadyMessage(Message):
    """Websockets work between the caller and the site. The socket now closes with code 1000."""

    type: Literal["ready"] = "ready"


class CheckSocket(Socket):
    """Open this socket before you start a clock."""

    sends = (ReadyMessage,)

    async def enter(self, **route: str) -> None:
        await self.say(ReadyMessage().frame())
        await self.end(1000)

    def leave(self) -> None:
        """There is nothing to release."""
