"""Each socket, with the types of what it takes and sends, for the API's page."""

from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from config import socket_messages as sent
from games.live.messages import MoveMessage, Ping

__all__ = ["ANCHOR", "ON_EVERY_SOCKET", "SOCKETS", "SocketDoc", "message_schemas"]

ANCHOR = "socket-"
"""Before the name of a socket's shape in a link, since a route's shape may have the same name."""

Types = tuple[type[BaseModel], ...]


class SocketDoc(NamedTuple):
    path: str
    about: str
    sends: Types
    takes: Types = ()


ON_EVERY_SOCKET: Types = (sent.RefusalMessage, sent.ReconnectMessage)

SOCKETS = (
    SocketDoc(
        "/ws/games/{game_id}",
        "The owner plays, and anyone else who may see the game watches. "
        "`?clock=1` and `?watchers=1` ask for more messages.",
        sends=(
            sent.StateMessage,
            sent.MovedMessage,
            sent.FaultMessage,
            sent.PongMessage,
            sent.ClockMessage,
            sent.WaitingMessage,
            sent.WatchersMessage,
        ),
        takes=(MoveMessage, Ping),
    ),
    SocketDoc("/ws/races/{race_id}", "At most four times a second.", (sent.RaceMessage,)),
    SocketDoc("/ws/events/{event_id}", "At most once a second.", (sent.EventMessage,)),
    SocketDoc(
        "/ws/leaderboards/daily/{date}",
        "At most once a second. The date is YYYY-MM-DD, or `today` for the day on which you "
        "connect. `?proven=1`, `?members=1` and `?no_undo=1` filter it.",
        (sent.BoardMessage,),
    ),
    SocketDoc(
        "/ws/leagues/{league_id}/daily/{date}",
        "For members: an outsider is closed with 4404. `?proven=1` filters it.",
        (sent.LeagueBoardMessage,),
    ),
    SocketDoc(
        "/ws/leaderboards/ladder",
        "`?rules=` names a rule set other than the daily's.",
        (sent.LadderMessage,),
    ),
    SocketDoc(
        "/ws/leagues/{league_id}/ladder",
        "The same, among a league's members and only for them.",
        (sent.LadderMessage,),
    ),
    SocketDoc("/ws/check", "Open it before you start a clock.", (sent.ReadyMessage,)),
)


def message_schemas() -> dict[str, Any]:
    """The JSON Schema of each message, and of each shape within one, by name."""
    types = {*ON_EVERY_SOCKET, *(x for socket in SOCKETS for x in socket.sends + socket.takes)}
    _, schema = models_json_schema(
        [(each, "validation") for each in types], ref_template=f"#/{ANCHOR}{{model}}"
    )
    return dict(sorted(schema["$defs"].items()))
