"""What the commands that read a whole database share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from config.environment import SetupError
from config.upkeep.migrating import is_outdated, refuse_later_database


@contextmanager
def snapshot() -> Iterator[None]:
    """A read transaction that sees a consistent snapshot and blocks no writer."""
    connection.ensure_connection()
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Not `atomic`, which here takes SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()


@contextmanager
def naming_failures() -> Iterator[None]:
    try:
        yield
    except Error as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"The database {_place()} failed: {cause}") from None


def require_site(*, is_current: bool) -> None:
    """Refuses an empty database, so that a mistyped DATA_DIR doesn't pass for a healthy site."""
    if not MigrationRecorder(connection).applied_migrations():
        raise SetupError(f"The database {_place()} holds no site. Check DATA_DIR and DATABASE_URL.")
    refuse_later_database()
    if is_current and is_outdated():
        raise SetupError("The database is of an earlier release. Run: farmers-wife migrate")


def _place() -> str:
    is_file = connection.vendor == "sqlite"
    return str(connection.settings_dict["NAME"]) if is_file else "at DATABASE_URL"
