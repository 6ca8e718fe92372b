"""A whole site as JSON lines, which either database and every later release can take in.

A header names the migrations that the rows belong to, and holds the data folder's secret key and
pages. Each table is an object that names its columns, then an array for each row. The last line
counts the rows.

Django's `dumpdata` won't do: it cuts times to milliseconds, reads each table at another moment,
and loads only into the models of the release that wrote it.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Generator, Iterable, Iterator
from datetime import date
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Model

from config import environment, key_file
from config.environment import SetupError
from config.release import VERSION
from config.upkeep import keys
from config.upkeep.migrating import migrate, refuse_later_database, refuse_unknown
from config.upkeep.snapshots import require_site, snapshot
from frontend import own_pages

_FORMAT = "farmers-wife backup 1"
_BATCH = 2000
_MISFITS = (LookupError, TypeError, ValueError, ValidationError, DataError, ProgrammingError)

_Migrations = list[tuple[str, str]]
_Tables = dict[str, type[Model]]


class _Header(NamedTuple):
    migrations: _Migrations
    release: str
    fingerprint: str
    secret_key: str | None
    pages: dict[str, bytes]


def holds_key() -> bool:
    """Whether a backup will include the secret key. A key set by SECRET_KEY is left out."""
    return not environment.secret_key() and keys.has_right_key()


def lines() -> Generator[str, None, None]:
    require_site(is_current=False)
    with snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        header = {
            "format": _FORMAT,
            "release": VERSION,
            "key": keys.stored_fingerprint() or keys.fingerprint(),
            "secret_key": settings.SECRET_KEY if holds_key() else None,
            "pages": {file.name: b64encode(file.read_bytes()).decode() for file in _pages()},
        }
        yield _line({**header, "migrations": applied})
        count = 0
        for table, model in sorted(_tables(loader, applied).items()):
            columns = [field.attname for field in model._meta.concrete_fields]
            yield _line({"table": table, "columns": columns})
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH):
                count += 1
                yield _line(row)
        yield _line({"rows": count})


def restore(source: Iterable[bytes], *, new_key: bool) -> int:
    """Stores every row or none, then migrates. Returns the number of rows."""
    items = _parsed(source)
    header = _header(next(items, None))
    migrations, executor = header.migrations, MigrationExecutor(connection)
    refuse_unknown("The backup", migrations, [header.release])
    refuse_later_database()
    key = None if new_key else _key_to_install(header)
    _require_no_players()
    if not set(executor.loader.applied_migrations) <= set(migrations):
        raise SetupError("This database is set up for a later release. Restore into a new one.")
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan=wanted)
    tables = _tables(executor.loader, migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        # Empty the tables first: a server that was started once has already dealt a daily.
        for statement in connection.ops.sql_flush(no_style(), list(tables)):
            cursor.execute(statement)
        try:
            count = _load(items, tables)
        except _MISFITS:
            raise SetupError("The backup is damaged: its rows don't fit its tables.") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
        # Before the commit, so that the rows are never there without their key.
        _install_files(key, header.pages)
    migrate(keeps_copy=False, new_key=True)
    return count


def _key_to_install(header: _Header) -> str | None:
    if header.fingerprint == keys.fingerprint():
        return None
    if not header.secret_key:
        advice = "Set SECRET_KEY to it, or copy the file secret-key into DATA_DIR"
    elif environment.secret_key():
        advice = "Unset SECRET_KEY, or set it to the secret_key on the backup's first line"
    else:
        return header.secret_key
    raise SetupError(
        f"The backup was made under another secret key. {advice}. "
        "With --new-key, everyone is logged out instead, and guests lose their games."
    )


def _install_files(key: str | None, pages: dict[str, bytes]) -> None:
    """Installs the backup's key and pages. Existing pages are not overwritten."""
    try:
        if key:
            key_file.install(settings.DATA_DIR, key)
            settings.SECRET_KEY = key
        for name, content in pages.items():
            if not (file := settings.DATA_DIR / "pages" / name).exists():
                file.parent.mkdir(exist_ok=True)
                file.write_bytes(content)
    except OSError as error:
        raise SetupError(f"{settings.DATA_DIR} can't be written: {error.strerror}.") from None


def _pages() -> list[Path]:
    """The pages to back up. A PAGES_DIR outside the data folder is left to the operator."""
    return own_pages.files() if settings.PAGES_DIR == settings.DATA_DIR / "pages" else []


def _load(items: Iterator[Any], tables: _Tables) -> int:
    count, heading, unseen = 0, dict[str, Any](), set(tables)
    store = _copy if connection.vendor == "postgresql" else _insert
    for are_rows, group in groupby(items, key=lambda item: isinstance(item, list)):
        if are_rows:
            count += store(tables[heading["table"]], heading["columns"], group)
        else:
            for heading in group:
                if "rows" not in heading:
                    unseen.remove(heading["table"])
    if unseen or heading != {"rows": count}:
        raise SetupError("The backup is incomplete, so nothing was restored.")
    return count


def _copy(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    """PostgreSQL's COPY, which reads times as ISO text and spares making a model of each row."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    names = ", ".join(connection.ops.quote_name(str(fields[name].column)) for name in columns)
    as_json = [at for at, name in enumerate(columns) if isinstance(fields[name], JSONField)]
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
            for row in rows:
                for at in as_json:
                    row[at] = None if row[at] is None else json.dumps(row[at])
                copy.write_row(row)
        return int(cursor.rowcount)


def _insert(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    count = 0
    while batch := list(islice(rows, _BATCH)):
        # Fields take times as ISO text.
        model._base_manager.bulk_create(
            model(**dict(zip(columns, row, strict=True))) for row in batch
        )
        count += len(batch)
    return count


def _tables(loader: MigrationLoader, migrations: _Migrations) -> _Tables:
    """The models as they were after these migrations."""
    nodes = [each for each in migrations if each in loader.graph.nodes]
    apps = loader.graph.make_state(nodes, real_apps=loader.unmigrated_apps).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def _header(item: Any) -> _Header:
    try:
        if item["format"] == _FORMAT:
            key = item.get("secret_key")
            if key and keys.fingerprint(key) != item["key"]:
                raise SetupError("The backup is damaged: its secret key has been changed.")
            pages = dict(item.get("pages", {}))
            return _Header(
                migrations=[(str(app), str(name)) for app, name in item["migrations"]],
                release=str(item.get("release", "0.1.0")),
                fingerprint=item["key"],
                secret_key=key,
                pages={Path(name).name: b64decode(text) for name, text in pages.items()},
            )
    except (KeyError, TypeError, ValueError):
        pass
    raise SetupError("This is not a file that `farmers-wife backup` wrote.")


def _require_no_players() -> None:
    if "accounts_player" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM accounts_player LIMIT 1")
            if cursor.fetchone():
                raise SetupError("This database has players. Restore into a new one.")


def _line(item: object) -> str:
    return json.dumps(item, separators=(",", ":"), default=_iso) + "\n"


def _iso(moment: date) -> str:
    return moment.isoformat()


def _parsed(source: Iterable[bytes]) -> Iterator[Any]:
    for number, line in enumerate(source, start=1):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError):
            raise SetupError(
                f"Line {number} is not JSON: the file is damaged, compressed or no backup."
            ) from None
