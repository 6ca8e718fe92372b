"""Django loads a database backend from a module of this name."""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

_may_be_down = threading.Event()
"""Set from when a connection is found dead until one answers."""


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks a pooled connection before use, and the whole pool as soon as one is dead.

    CONN_HEALTH_CHECKS finds dead connections one by one, with a pause that doubles after each,
    so a full pool goes on failing requests long after the database is back.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return super().get_new_connection(conn_params)
        connection = self._take(pool, conn_params)
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            _may_be_down.set()
            pool.putconn(connection)
            pool.check()
            return self._take(pool, conn_params)
        _may_be_down.clear()
        return connection

    def _take(self, pool: Any, conn_params: dict[str, Any]) -> Any:
        if _may_be_down.is_set() and not pool.get_stats()["pool_available"]:
            # Fail fast: the pool would block each caller's thread for the whole timeout.
            psycopg.connect(**conn_params).close()
        return super().get_new_connection(conn_params)

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _may_be_down.set()
        super()._close()  # type: ignore[misc]
