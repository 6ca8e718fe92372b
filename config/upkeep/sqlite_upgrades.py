"""An upgrade of SQLite is one transaction, and leaves a copy of what was there before.

Since no upgrade stops halfway, every copy is of a database that some release can serve. A copy
gets its name only as the upgrade commits, so a start that fails over and over adds none.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts import erasing
from config.environment import SetupError
from config.release import VERSION

_STAMP = "%Y%m%d-%H%M%S-%f"


@contextmanager
def all_or_nothing(*, copies: bool) -> Iterator[None]:
    database = Path(connection.settings_dict["NAME"])
    draft = database.with_name("upgrade.draft")
    copy = database.with_name(f"before-{VERSION}-{timezone.now():{_STAMP}}.sqlite3")
    applied = MigrationRecorder(connection).applied_migrations
    before = set(applied())
    try:
        # Django would turn foreign keys off for each migration, which it can't in a transaction.
        # It still checks them after each. The write lock keeps the copy from missing a move.
        with connection.constraint_checks_disabled(), transaction.atomic():
            if copies:
                _write_copy(draft)
            yield
            if copies:
                draft.rename(copy)
                sync_folder(copy.parent)
    except (Error, OSError) as error:
        _discard(draft)
        if set(applied()) != before:
            raise
        _discard(copy)
        cause = str(getattr(error, "strerror", error)).strip().partition("\n")[0]
        raise SetupError(
            f"The database {database} could not be upgraded, and is as it was: {cause}. "
            f"An upgrade needs up to {3 * database.stat().st_size // 10**6 + 2:,} MB free."
        ) from None
    finally:
        _discard(draft)
    if copies:
        kept = f"What it held is kept for {erasing.COPIES_KEPT.days} days in {copy}"
        print(f"The database is upgraded to {VERSION}. {kept}", file=sys.stderr)
        _erase_free_pages()


def _write_copy(draft: Path) -> None:
    _discard(draft)
    draft.touch(0o600)
    # A connection of its own, since VACUUM can't be part of a transaction. It reads the WAL too.
    with closing(connection.copy()) as reader, reader.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _discard(file: Path) -> None:
    for each in (file, file.with_name(f"{file.name}-journal")):
        each.unlink(missing_ok=True)


def _erase_free_pages() -> None:
    """Runs VACUUM, since free pages may hold players deleted while `secure_delete` was off."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        erasing.empty_wal()
    except Error as error:
        print(
            f"Note: deleted players may remain in the file, as VACUUM failed: {error}",
            file=sys.stderr,
        )


def drop_expired_copies(now: datetime) -> None:
    for copy in settings.DATA_DIR.glob("before-*-????????-??????-??????.sqlite3"):
        with suppress(ValueError):
            stamp = "-".join(copy.stem.split("-")[-3:])
            if datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC) + erasing.COPIES_KEPT <= now:
                for file in copy.parent.glob(f"{copy.name}*"):
                    file.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Syncs a folder so that a rename survives a power cut, where the system supports it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
