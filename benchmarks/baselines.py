"""Two plain consumers to compare with, which know no rules. They run on Daphne's own command."""

from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.apps import apps
from django.db import transaction
from django.urls import path

django.setup()


class Echo(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.accept()
        await self.send_json({"type": "state"})

    async def receive_json(self, content: dict[str, Any]) -> None:
        await self.send_json(content | {"type": "moved"})


class Textbook(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """A transaction and a `group_send` for each move."""

    async def connect(self) -> None:
        self.game_id = self.scope["url_route"]["kwargs"]["game_id"]
        await self.channel_layer.group_add(self.game_id, self.channel_name)
        await self.accept()
        await self.send_json({"type": "state"})

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.game_id, self.channel_name)

    async def receive_json(self, content: dict[str, Any]) -> None:
        await database_sync_to_async(self.store)(content)
        await self.channel_layer.group_send(self.game_id, content | {"type": "moved"})

    @transaction.atomic
    def store(self, content: dict[str, Any]) -> None:
        game = apps.get_model("games.Game").objects.select_for_update().get(public_id=self.game_id)
        game.log.create(seq=content["seq"], move=content["move"], elapsed_ms=0)

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send_json(event)


application = URLRouter(
    [
        path("ws/echo/<game_id>", Echo.as_asgi()),
        path("ws/textbook/<game_id>", Textbook.as_asgi()),
    ]
)
