"""Checks for system requirements that pip can't install."""

import sys

from config import environment
from config.environment import SetupError


def require_unix() -> None:
    """The solver's processes, which choose every deal, depend on Unix signals."""
    if sys.platform == "win32":
        raise SetupError("The site can't run on Windows. Use WSL or Docker; solve and review work.")


def require_recent_sqlite() -> None:
    """Moves are stored with RETURNING. Django itself accepts older versions."""
    if environment.postgres() is None:
        # Imported late, since a Python that serves from PostgreSQL may be built without sqlite3.
        import sqlite3

        if sqlite3.sqlite_version_info < (3, 35):
            raise SetupError(
                f"SQLite 3.35 or later is needed, and this Python has {sqlite3.sqlite_version}. "
                "Upgrade it, or set DATABASE_URL."
            )


def require_known_database() -> None:
    """Checks the database's release and key for Django's commands. Ours check these themselves."""
    import django

    from config.upkeep.keys import require_right_key
    from config.upkeep.migrating import refuse_later_database
    from config.upkeep.snapshots import naming_failures

    django.setup()
    with naming_failures():
        refuse_later_database()
        require_right_key()
