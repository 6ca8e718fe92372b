"""Deleted players must leave SQLite's files too.

`secure_delete` overwrites a deleted row, but not its copies in the WAL, nor the stale copies that
SQLite leaves in a page when it moves rows to another.
"""

import threading
from collections.abc import Iterable
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model

COPIES_KEPT = timedelta(days=14)
"""How long the copy that an upgrade makes of SQLite is kept. Deleting a player can't reach it."""

_PATIENCE_MS = 200
"""Moves wait while a checkpoint waits for readers."""

_has_deleted = threading.Event()
# The server may have stopped just after a deletion.
_has_deleted.set()


def after_deletion() -> None:
    _has_deleted.set()
    empty_wal()


def tidy(models: Iterable[type[Model]]) -> None:
    """After any deletions, writes these tables afresh. That is too slow to do for each one."""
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
    """A long reader, such as a backup, prevents this. Each server tries again every minute."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        [usual_ms] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual_ms}")
