"""The schemas of the sockets' messages, for the API's reference and the browser's types."""

from typing import Any

from pydantic.json_schema import models_json_schema

from config.sockets import SOCKETS
from games.live.socket_messages import ReconnectMessage, RefusalMessage

ANCHOR = "socket-"
"""The prefix of a message's anchor, since an HTTP schema may have the same name."""
ON_EVERY_SOCKET = (RefusalMessage, ReconnectMessage)


def message_schemas(prefix: str = f"#/{ANCHOR}") -> dict[str, Any]:
    """The JSON Schema of each message, and of each shape within a message, by name."""
    sent = {each for socket in SOCKETS.values() for each in socket.sends + ON_EVERY_SOCKET}
    taken = {each for socket in SOCKETS.values() for each in socket.takes}
    _, schema = models_json_schema(
        [(each, "serialization" if each in sent else "validation") for each in sent | taken],
        ref_template=prefix + "{model}",
    )
    return dict(sorted(schema["$defs"].items()))
