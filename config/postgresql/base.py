"""Django loads a database backend from a module of this name."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base

__all__ = ["DatabaseWrapper"]


class DatabaseWrapper(base.DatabaseWrapper):
    """Checks a pooled connection before use, and all the others as soon as one is dead.

    CONN_HEALTH_CHECKS finds them one by one, with a pause that doubles after each, so a full
    pool goes on failing requests long after the database is back.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection: Any = super().get_new_connection(conn_params)
        pool = self.pool  # type: ignore[attr-defined]
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
