"""Closes a socket when its login or its token has ended. Channels checks a login only once."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from django.conf import settings
from django.contrib.sessions.models import Session

from accounts.bearers import Bearer
from accounts.guests import player_of_cookies
from accounts.models import Player, Token
from games.live.hub import PLAYERS, Hub
from games.live.runtime import STORAGE_DOWN, keep_running, read, singleton, spawn
from games.live.socket import Socket

LOGGED_OUT = 4401
SWEEP_S = 30.0
_PER_QUERY = 500


class Logins:
    def __init__(self) -> None:
        self._sockets: dict[int, list[Socket]] = defaultdict(list)
        singleton(Hub).listen(PLAYERS, self._hear)
        keep_running("logins", self._sweep)

    def add(self, player_id: int, socket: Socket) -> None:
        self._sockets[player_id].append(socket)

    def remove(self, player_id: int, socket: Socket) -> None:
        self._sockets[player_id].remove(socket)
        if not self._sockets[player_id]:
            del self._sockets[player_id]

    def _hear(self, player_id: int) -> None:
        if player_id in self._sockets:
            spawn(self._check(player_id))

    async def _check(self, player_id: int) -> None:
        with suppress(*STORAGE_DOWN):
            for socket in list(self._sockets.get(player_id, ())):
                player = await read(player_of_cookies, socket.scope["cookies"])
                if player is None or player.pk != player_id:
                    await socket.end(LOGGED_OUT)

    async def _sweep(self) -> None:
        """Rechecks all logins periodically, in case news of a logout or ban was lost."""
        while True:
            await asyncio.sleep(SWEEP_S)
            logins = [
                (player_id, _key_of(socket.scope["cookies"]))
                for player_id, sockets in self._sockets.items()
                for socket in sockets
            ]
            with suppress(*STORAGE_DOWN):
                for start in range(0, len(logins), _PER_QUERY):
                    for player_id in await read(_doubtful, logins[start : start + _PER_QUERY]):
                        await self._check(player_id)


def _key_of(cookies: Mapping[str, str]) -> str:
    if isinstance(cookies, Bearer):
        return cookies.digest
    return cookies.get(settings.SESSION_COOKIE_NAME, "")


def _doubtful(logins: Iterable[tuple[int, str]]) -> set[int]:
    ids, keys = zip(*logins, strict=True)
    stored = set(Session.objects.filter(pk__in=keys).values_list("pk", flat=True))
    stored.update(Token.objects.filter(digest__in=keys).values_list("digest", flat=True))
    active = set(Player.objects.filter(pk__in=ids, is_active=True).values_list("pk", flat=True))
    return {each for each, key in logins if key not in stored or each not in active}
