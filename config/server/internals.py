"""What the server uses of Twisted, Autobahn and Daphne beyond what they promise to keep.

A method that we override would otherwise go uncalled in silence, and a missing attribute would
fail only once a player had connected.
"""

import inspect
from importlib import metadata

from django.utils.module_loading import import_string

from config.environment import SetupError

__all__ = ["require_internals"]

USED = {
    # First, because importing it installs the reactor.
    "daphne.server.Server": """
        application_checker connections create_application endpoints http_factory
        kill_all_applications protocol_disconnected ready_callable timeout_checker
        websocket_max_frame_size websocket_max_message_size ws_factory
    """,
    "daphne.ws_protocol.WebSocketProtocol": "check_timeouts onMessage serverSend",
    "autobahn.twisted.websocket.WebSocketServerProtocol": """
        CONFIG_ATTRS STATE_OPEN autoPingTimeoutCall current_frame data dropConnection
        failHandshake inside_message is_closed state
    """,
    "twisted.internet.tcp.Server": "_tempDataLen dataBuffer offset writeSomeData",
    "twisted.web.http.HTTPChannel": """
        _buffer _path allContentReceived allHeadersReceived length persistent rawDataReceived
        requestFactory requests totalHeadersSize
    """,
}


def require_internals() -> None:
    for path, names in USED.items():
        try:
            present = _attributes(import_string(path))
        except ImportError as error:
            raise _unfit(path, f"can't give {path} ({error})") from None
        if gone := [name for name in names.split() if name not in present]:
            raise _unfit(path, f"has no {', '.join(gone)} in {path}")


def _attributes(kind: type) -> set[str]:
    """Those of an instance too, which show only as names in the code of its methods."""
    methods = (each for base in kind.__mro__ for each in vars(base).values())
    codes = (method.__code__ for method in methods if inspect.isfunction(method))
    return set(dir(kind)).union(*(code.co_names for code in codes))


def _unfit(path: str, fault: str) -> SetupError:
    library = path.partition(".")[0]
    return SetupError(
        f"{library} {metadata.version(library)} {fault}. "
        "Install the version that requirements/run.txt names."
    )
