"""`farmers-wife doctor`: check each part of a site, and say what to do about those that fail."""

import argparse
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from functools import partial

import django
from django.conf import settings

from config.commands import notes
from config.doctor.findings import Failure, Skipped
from config.environment import SetupError
from config.server.logs import Lines

_Check = Callable[[], str]
_NEED_PAGES = ("assets", "sockets")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="farmers-wife doctor",
        description="Check the settings, database, Redis, mail, solver, pages, assets and sockets.",
    )
    parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a mail; default: none")
    parser.add_argument(
        "--timeout", metavar="SECONDS", type=int, default=30, help="default: %(default)s"
    )
    options = parser.parse_args(arguments)
    if not 1 <= options.timeout <= 3600:
        parser.error("--timeout must be from 1 to 3600.")
    try:
        django.setup()
    except SetupError as error:
        _say("FAIL", "settings", error)
        _say("", "", "Mend it and run this again, as the other checks need the settings.")
        return 1
    _say("ok", "settings", f"They suit release {settings.RELEASE}.")
    for note in _notes():
        _say("note", "settings", note)

    # These read the settings as they are imported.
    from config.doctor import parts, visit
    from games import solving

    checks: dict[str, _Check] = {
        "database": parts.database,
        "redis": parts.redis,
        "mail": partial(parts.mail, options.mail_to),
        "solver": parts.solver,
        "pages": visit.pages,
        "assets": visit.assets,
        "sockets": visit.sockets,
    }
    try:
        return 1 if _failures(checks, options.timeout) else 0
    finally:
        solving.stop()


def _notes() -> Iterator[str]:
    yield from notes.on_reach()
    yield from notes.on_sharing()
    if settings.BEHIND_TLS and not settings.TRUSTED_PROXIES:
        yield "TRUSTED_PROXIES is unset, so all players share the proxy's rate limits."


def _failures(checks: dict[str, _Check], seconds: int) -> list[str]:
    """Runs the checks concurrently, prints the results in order, and returns the failed names."""
    hide = _log_format().hide
    deadline = time.monotonic() + seconds
    running = {name: _started(check) for name, check in checks.items()}
    failed: list[str] = []
    for name, outcome in running.items():
        try:
            if name in _NEED_PAGES and "pages" in failed:
                raise Skipped("The pages must work first.")
            _say("ok", name, hide(_awaited(outcome, deadline, seconds)))
        except Skipped as reason:
            _say("skip", name, reason)
        except Failure as failure:
            failed.append(name)
            _say("FAIL", name, hide(str(failure)))
            _say("", "", failure.advice)
    return failed


def _started(check: _Check) -> Future[str]:
    """Runs a check on a daemon thread, since DNS or a slow server can outlast any timeout."""
    outcome: Future[str] = Future()

    def run() -> None:
        try:
            outcome.set_result(check())
        except (Failure, Skipped) as finding:
            outcome.set_exception(finding)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            outcome.set_exception(Failure(cause, "Check its setting, and the server's log."))

    threading.Thread(target=run, daemon=True).start()
    return outcome


def _awaited(outcome: Future[str], deadline: float, seconds: int) -> str:
    if wait([outcome], max(0, deadline - time.monotonic())).not_done:
        advice = "Check its host, port and scheme, and any firewall, or allow more with --timeout."
        raise Failure(f"No answer came in {seconds} s.", advice)
    return outcome.result()


def _log_format() -> Lines:
    options = settings.LOGGING["formatters"]["line"]  # type: ignore[index]
    return Lines(as_json=False, key=options["key"], urls=options["urls"])


def _say(verdict: str, part: str, text: object) -> None:
    words = "".join(each if each.isprintable() else " " for each in str(text)).split()
    print(f"{verdict:<5} {part:<9}", *words, flush=True)
