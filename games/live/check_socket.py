"""A socket that only shows that one can be opened, for a page that is about to start a clock."""

from typing import Literal

from games.live.socket import Socket
from games.live.socket_messages import Message


class ReadyMessage(Message):
    """Sockets work between the caller and the site. This one now closes, with 1000."""

    type: Literal["ready"] = "ready"


class CheckSocket(Socket):
    """Open this socket before you start a clock."""

    sends = (ReadyMessage,)

    async def enter(self, **route: str) -> None:
        await self.say(ReadyMessage().frame())
        await self.end(1000)

    def leave(self) -> None:
        """It holds nothing."""
