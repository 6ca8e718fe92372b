"""The base class of outgoing messages, and the messages that any socket may send."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    """The API's reference and the browser's types are generated from the subclasses."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )

    def frame(self) -> str:
        return self.model_dump_json()


class RefusalMessage(Message):
    """The socket is about to close, with 4000 plus the HTTP status of this error."""

    type: Literal["error"] = "error"
    code: str
    message: str


class ReconnectMessage(Message):
    """The server is stopping, and will close with 4503. Wait this long, then connect again."""

    type: Literal["reconnect"] = "reconnect"
    after_ms: int
