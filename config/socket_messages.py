"""The type of every message that a server sends on a socket.

The senders encode plain dictionaries, since a move has no time for validation.
`tests/config/test_socket_docs.py` holds their frames to these types, field for field.
"""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, ConfigDict

from friends.events.states import EventState
from games.engine.state import Status
from games.live.messages import Code
from games.races.states import RaceState
from games.replays import Table
from leaderboards.daily.ranks import Board
from leaderboards.ladder.tables import Ladder


class _Message(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class LogEntry(_Message):
    move: str
    turned: list[str]
    """The cards that it turned face up."""


class StateMessage(_Message):
    """The whole game. It comes first, and again when the game changes without an entry."""

    type: Literal["state"]
    seq: int
    """The number of entries in the log."""
    rules: str
    rule_set: dict[str, object]
    status: Status | Literal["expired"]
    elapsed_ms: int
    paused: bool
    time_ms: int | None
    """The final time."""
    moves: int
    role: Literal["player", "watcher"]
    player: str
    """The owner's name."""
    kind: str
    ranked: bool
    program: bool
    """Whether it was started or moved with a token."""
    void: str | None
    """Why it counts neither way: `merged`, `outage` or `disclosed`."""
    gentle: bool
    date: dt.date | None
    expires_at: dt.datetime | None
    race: str | None
    delay_ms: int
    """How late a race's spectator sees the game."""
    head_start: int
    """How many entries came from a record, or lead to a puzzle's position."""
    position: Table
    """Lists go from bottom to top. A face-down card is `??`."""
    opening: Table
    log: list[LogEntry]


class MovedMessage(_Message):
    """An entry has been committed. Every socket on the game gets it."""

    type: Literal["moved"]
    seq: int
    move: str
    turned: list[str]
    """The cards that it turned face up."""
    status: Status
    """In a puzzle, this is the referee's ruling."""
    elapsed_ms: int


class FaultMessage(_Message):
    """A message was refused. Nothing has changed, and the socket stays open."""

    type: Literal["error"]
    code: Code
    message: str
    seq: int | None
    """That of the refused move, if it could be read."""


class PongMessage(_Message):
    """The answer to a ping. It comes after the answers to all that was sent before."""

    type: Literal["pong"]
    elapsed_ms: int


class ClockMessage(_Message):
    """With `?clock=1`: a practice game was paused or resumed."""

    type: Literal["clock"]
    paused: bool
    elapsed_ms: int


class WaitingMessage(_Message):
    """For a race's spectator: nothing can be shown for this long."""

    type: Literal["waiting"]
    ms: int


class WatchersMessage(_Message):
    """With `?watchers=1`: the number of watchers has changed."""

    type: Literal["watchers"]
    count: int


class RefusalMessage(_Message):
    """The socket is about to close, with 4000 plus the HTTP status of this error."""

    type: Literal["error"]
    code: str
    message: str


class ReconnectMessage(_Message):
    """The server is stopping, and will close with 4503. Wait this long, then connect again."""

    type: Literal["reconnect"]
    after_ms: int


class ReadyMessage(_Message):
    """Sockets work between the caller and the site. This one now closes, with 1000."""

    type: Literal["ready"]


class BoardMessage(Board, _Message):
    """The first page of a day's board."""

    type: Literal["leaderboard"]


class LeagueBoardMessage(BoardMessage):
    """A day's board among a league's members."""

    size: int
    """How many members it has."""
    started: int
    """How many of them have started the day's attempt."""
    playing: int
    """How many of those attempts are not over."""


class LadderMessage(Ladder, _Message):
    """The first page of a ladder."""

    type: Literal["ladder"]


class RaceMessage(RaceState, _Message):
    """A race's phase, and everyone's progress."""

    type: Literal["race"]


class EventMessage(EventState, _Message):
    """An event's phase, progress and table."""

    type: Literal["event"]
