"""Migrates the database, one server at a time, and refuses a database from a later release."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands.migrate import Command as Migrate
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Manager
from filelock import FileLock

from config.environment import SetupError
from config.release import VERSION
from config.upkeep import keys, sqlite_upgrades

_ADVISORY_LOCK = int.from_bytes(b"farmwife")


def migrate(*, keeps_copy: bool = True, new_key: bool = False) -> None:
    try:
        with migrating(keeps_copy=keeps_copy, new_key=new_key):
            call_command(Migrate(), interactive=False, verbosity=0)
    finally:
        connection.close()


@contextmanager
def migrating(*, keeps_copy: bool = True, new_key: bool = False) -> Iterator[None]:
    """Wraps Django's `migrate`, whoever runs it. `new_key` accepts another secret key."""
    on_postgres = connection.vendor == "postgresql"
    place = "at DATABASE_URL" if on_postgres else connection.settings_dict["NAME"]
    try:
        with _advisory_lock() if on_postgres else FileLock(settings.DATA_DIR / "migrate.lock"):
            refuse_later_database()
            if not new_key:
                keys.require_right_key()
            if not is_outdated():
                keys.adopt_key()
                yield
                return
            copies = keeps_copy and bool(MigrationRecorder(connection).applied_migrations())
            with nullcontext() if on_postgres else sqlite_upgrades.all_or_nothing(copies=copies):
                # Record the release beforehand too, since a PostgreSQL upgrade can stop halfway.
                _sign()
                yield
                _sign()
                keys.adopt_key()
    except (DatabaseError, psycopg.Error, OSError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(f"The database {place} can't be used: {cause}") from None


def is_outdated() -> bool:
    """Whether there is anything to migrate."""
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_later_database() -> None:
    """Refuses a database that has migrations unknown to this release. Writes nothing."""
    applied = MigrationRecorder(connection).applied_migrations()
    releases = _releases()
    numbers = releases.values_list("number", flat=True) if releases else ()
    refuse_unknown("The database", applied, numbers)


def refuse_unknown(
    what: str, migrations: Iterable[tuple[str, str]], releases: Iterable[str]
) -> None:
    """Refuses unknown migrations. `releases` lists the releases known to have written the data."""
    unknown = sorted(set(migrations) - set(MigrationLoader(None).disk_migrations))
    if not unknown:
        return
    latest = max([VERSION, *releases], key=lambda text: [*map(int, re.findall(r"\d{1,9}", text))])
    if latest == VERSION:
        names = ", ".join(".".join(migration) for migration in unknown)
        origin, advice = f"a later release, which added {names}", "that release"
    else:
        origin, advice = f"a later release, {latest}", f"{latest} or later"
    raise SetupError(
        f"{what} is of {origin}, and this is {VERSION}. "
        f"Install {advice}, or go back to a backup from before the upgrade."
    )


def _releases() -> "Manager[Any] | None":
    # Looked up late, since `serve` imports this module before Django is set up.
    model = apps.get_model("config", "Release")
    has_table = model._meta.db_table in connection.introspection.table_names()
    return model.objects if has_table else None


def _sign() -> None:
    if releases := _releases():
        releases.get_or_create(number=VERSION)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    # Not from the pool: the lock then ends with the connection, whatever happens, and a refused
    # connection gives its reason at once instead of the pool's timeout.
    # It is a transaction's lock, because behind PgBouncer a session outlives its client.
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
