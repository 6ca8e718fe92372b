"""A socket whose rights depend on who opened it."""

from typing import Any

from accounts import bearers
from accounts.models import Player, Token
from games.live.logins import Logins
from games.live.runtime import read, singleton
from games.live.socket import Socket


class ViewerSocket(Socket):
    viewer_id: int | None = None
    token: Token | None = None

    async def identify(self) -> None:
        """Requires any token to be valid, and to stay valid, even on a public socket."""
        if isinstance(bearer := self.scope["cookies"], bearers.Bearer):
            self.token = await read(bearers.authenticate, bearer.digest)
            self.follow_login(self.token.player)

    def follow_login(self, viewer: Player | None) -> None:
        """Closes the socket when this viewer's login ends."""
        if viewer and self.viewer_id is None:
            self.viewer_id, self._logins = viewer.pk, singleton(Logins)
            self._logins.add(viewer.pk, self)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.viewer_id is not None:
                self._logins.remove(self.viewer_id, self)
