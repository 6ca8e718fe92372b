"""Faster versions of Daphne's two scans of all connections, which stall moves on a busy server."""

from typing import Any

# This import installs the reactor, so it must come before Twisted's.
from daphne.server import Server
from twisted.internet import reactor as installed_reactor

__all__ = ["QuickChecks"]

_AT_ONCE = 200
_BETWEEN_PARTS_S = 0.02
_BETWEEN_ROUNDS_S = 2

reactor: Any = installed_reactor


class QuickChecks(Server):  # type: ignore[misc]
    connections: dict[Any, dict[str, Any]]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._ending: set[Any] = set()
        self._unchecked: list[Any] = []

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        task = self.connections[protocol]["application_instance"]
        task.add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def application_checker(self) -> None:
        """Runs Daphne's check on only the connections whose client or application has ended."""
        everyone = self.connections
        self.connections = {each: everyone.pop(each) for each in self._ending if each in everyone}
        try:
            super().application_checker()
        finally:
            self._ending = set(self.connections)
            everyone.update(self.connections)
            self.connections = everyone

    def timeout_checker(self) -> None:
        """Checks pings and timeouts in batches."""
        waiting = self._unchecked or list(self.connections)
        part, self._unchecked = waiting[:_AT_ONCE], waiting[_AT_ONCE:]
        pause = _BETWEEN_PARTS_S if self._unchecked else _BETWEEN_ROUNDS_S
        reactor.callLater(pause, self.timeout_checker)
        for protocol in part:
            if protocol in self.connections:
                protocol.check_timeouts()
