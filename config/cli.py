"""The `farmers-wife` command, which is also `manage.py`."""

import gc
import os
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from config.commands.prerequisites import (
    require_known_database,
    require_recent_sqlite,
    require_unix,
)
from config.environment import SetupError
from config.release import VERSION


class _Command(NamedTuple):
    module: str | None
    """None for a command that Django runs."""
    arguments: str
    summary: str
    checks: tuple[Callable[[], None], ...] = ()


_WRITES = (require_recent_sqlite,)
_DEALS = (require_unix, *_WRITES)
_DJANGOS_WRITERS = (
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "flush",
    "loaddata",
    "remove_stale_contenttypes",
)

# Each module has `main(arguments) -> int`, and sets Django up only if it needs it. Django's own
# commands can't do that: they load the settings, and so make the data folder, before they run.
_COMMANDS = {
    "serve": _Command(
        "config.commands.serve",
        "[--host 127.0.0.1] [--port 8000] [--workers 1] [--metrics-port PORT]",
        "Set up the database and serve the site",
        _DEALS,
    ),
    "doctor": _Command(
        "config.commands.doctor",
        "[--mail-to ADDRESS] [--timeout 30]",
        "Check each part of the site, and advise on what fails",
    ),
    "solve": _Command(
        "config.commands.solve",
        "[--json] RECORD...",
        "Say whether each game can still be won, and how",
    ),
    "review": _Command(
        "config.commands.review", "[--json] RECORD...", "Name the move that lost each game"
    ),
    "odds": _Command(
        "config.commands.odds",
        "[--json] RECORD...",
        "Give each move's chance of a win, by the cards seen",
    ),
    "demo": _Command(None, "", "Fill an empty site with simulated players", _DEALS),
    "moderator": _Command(None, "[--remove] NAME", "Make a member a moderator", _WRITES),
    "backup": _Command(None, "FILE", "Write the whole database to a file, while the site runs"),
    "restore": _Command(None, "[--new-key] FILE", "Fill a new database from a backup", _WRITES),
    "new-key": _Command(
        "config.commands.new_key", "", "Accept a new secret key, which logs everyone out", _WRITES
    ),
    "verify": _Command(None, "", "Replay every stored game against its result"),
    "prune": _Command(
        None, "[--dry-run]", "Delete guests who never moved, and other leftovers", _WRITES
    ),
}


def _usage() -> str:
    lines = ["Farmer's Wife solitaire", ""]
    for name, command in _COMMANDS.items():
        lines += [f"  farmers-wife {name} {command.arguments}".rstrip(), f"      {command.summary}"]
    lines += ["", "Django's commands work too; `farmers-wife help` lists them."]
    return "\n".join(lines)


def _run(name: str, arguments: list[str]) -> int:
    if name in _COMMANDS and not {"-h", "--help"}.intersection(arguments):
        for check in _COMMANDS[name].checks:
            check()
    if name in ("-h", "--help"):
        print(_usage())
    elif name == "--version":
        print(VERSION)
    elif name in _COMMANDS and (module := _COMMANDS[name].module):
        return int(import_module(module).main(arguments))
    elif name == "runserver":
        raise SetupError("Django's runserver has no sockets here. Use: farmers-wife serve")
    elif name == "help" and arguments and arguments[0] in _COMMANDS:
        return _run(arguments[0], ["--help"])
    else:
        from django.core.management import execute_from_command_line

        if name in _DJANGOS_WRITERS and not {"-h", "--help"}.intersection(arguments):
            require_known_database()
        execute_from_command_line(["farmers-wife", name, *arguments])
    return 0


def main() -> int:
    # A full collection pauses every socket. At the default thresholds those come so often that
    # the p99 of a move for 5,000 players is about ten times as long. Commands start sooner too.
    gc.set_threshold(2_000, 1, 250)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        return _run(name, arguments)
    except SetupError as error:
        print(f"farmers-wife: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Keep Python's flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
