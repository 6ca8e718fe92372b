"""Erases deleted players from SQLite's files.

`secure_delete` overwrites a deleted row, but not its copies in the WAL, nor the stale copies that
SQLite leaves in a page when it moves rows to another.
"""

import threading
from collections.abc import Iterable
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model

COPIES_KEPT = timedelta(days=14)
"""How long a pre-upgrade copy of the database is kept. Deleted players remain in that copy."""

_PATIENCE_MS = 200
"""The checkpoint's timeout. It is short because moves are blocked while it waits for readers."""

_has_deleted = threading.Event()
# The server may have stopped just after a deletion.
_has_deleted.set()


def after_deletion() -> None:
    _has_deleted.set()
    empty_wal()


def tidy(models: Iterable[type[Model]]) -> None:
    """Rewrites these tables if a player was deleted. This is too slow to run per deletion."""
    if connection.vendor == "sqlite" and _has_deleted.is_set():
        _has_deleted.clear()
        try:
            _rewrite(model._meta.db_table for model in models)
        except BaseException:
            _has_deleted.set()
            raise
    empty_wal()


def _rewrite(tables: Iterable[str]) -> None:
    with (
        connection.constraint_checks_disabled(),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        for table in tables:
            cursor.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
            cursor.execute(f"DELETE FROM {table}")
            cursor.execute(f"INSERT INTO {table} SELECT * FROM kept")
            cursor.execute("DROP TABLE kept")


def empty_wal() -> None:
    """Truncates the WAL unless a long reader blocks it. Each server retries every minute."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        [usual_ms] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual_ms}")
