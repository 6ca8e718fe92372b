"""A socket that only shows that one can be opened, for a page that is about to start a clock."""

from games.live.messages import encode
from games.live.socket import Socket


class CheckSocket(Socket):
    async def enter(self, **route: str) -> None:
        await self.say(encode({"type": "ready"}))
        await self.end(1000)

    def leave(self) -> None:
        """It holds nothing."""
