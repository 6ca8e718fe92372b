"""What a game's socket takes, and the errors that it gives."""

import json
from contextlib import suppress
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

Code: TypeAlias = Literal[
    "bad_message",
    "illegal_move",
    "not_yours",
    "game_over",
    "slow_down",
    "unavailable",
    "out_of_step",
    "out_of_scope",
]


class MoveMessage(BaseModel):
    """Adds an entry to the log. Sending a stored one again only repeats its `moved`."""

    model_config = ConfigDict(strict=True)

    type: Literal["move"]
    seq: int = Field(ge=1, lt=2**31, description="The number that the entry is to have.")
    move: str = Field(description="Such as `7H>3`, `stock`, `undo`, `restart` or `resign`.")
    after: str | None = Field(None, description="The move that the previous entry must be.")
    played_ms: int = Field(0, ge=0, lt=2**53, description="In practice, the client's own clock.")


class Ping(BaseModel):
    """Asks for the clock."""

    type: Literal["ping"]


class Fault(NamedTuple):
    code: Code
    message: str
    seq: int | None = None

    def frame(self) -> str:
        return encode({"type": "error", **self._asdict()})


SLOW_DOWN = Fault("slow_down", "Too many messages. Wait a second, then send this one again.")
UNAVAILABLE = Fault("unavailable", "The move could not be stored just now. Send it again.")

_MESSAGE: TypeAdapter[MoveMessage | Ping] = TypeAdapter(
    Annotated[MoveMessage | Ping, Field(discriminator="type")]
)

encode = json.JSONEncoder(separators=(",", ":")).encode


def decode(text: str | None) -> MoveMessage | Ping | Fault:
    if text is None:
        return Fault("bad_message", "Send JSON in text frames, not binary ones.")
    try:
        return _MESSAGE.validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
    if fault["type"] == "json_invalid":
        return Fault("bad_message", "The frame isn't valid JSON.")
    if len(fault["loc"]) < 2:
        cause = 'A message is an object whose "type" is "move" or "ping".'
    else:
        cause = f"{fault['loc'][1]}: {fault['msg']}."
    return Fault("bad_message", cause, _seq_in(text))


def _seq_in(text: str) -> int | None:
    with suppress(ValueError, TypeError, KeyError):
        seq = from_json(text)["seq"]
        if type(seq) is int and abs(seq) < 2**53:
            return seq
    return None
