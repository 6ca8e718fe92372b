"""Bring the database up to date, one server at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from filelock import FileLock

from config.environment import SetupError

__all__ = ["migrate"]

_ADVISORY_LOCK = int.from_bytes(b"farmwife")


def migrate() -> None:
    on_postgres = connection.vendor == "postgresql"
    try:
        with _advisory_lock() if on_postgres else FileLock(settings.DATA_DIR / "migrate.lock"):
            try:
                call_command("migrate", interactive=False, verbosity=0)
            finally:
                connection.close()
    except (DatabaseError, psycopg.Error) as error:
        place = "at DATABASE_URL" if on_postgres else connection.settings_dict["NAME"]
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"The database {place} can't be used: {cause}") from None


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Not from the pool: the lock then ends with the connection, whatever happens, and a refused
    # connection gives its reason at once instead of the pool's timeout.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
