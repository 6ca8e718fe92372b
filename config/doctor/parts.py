"""Read-only checks of the database, Redis, mail and solver."""

import smtplib
import ssl
from contextlib import suppress

import psycopg
from django.conf import settings
from django.core.mail import send_mail
from django.db import Error as DatabaseError
from django.db import connection

from config.commands import notes
from config.commands.prerequisites import require_recent_sqlite, require_unix
from config.doctor.findings import Failure, Skipped
from config.environment import SetupError
from config.mail import Backend, MailError, explained
from config.upkeep.keys import require_right_key
from config.upkeep.migrating import is_outdated, refuse_later_database
from core.refusals import Refusal
from games import solving
from games.engine import RULE_SETS, Position, deal_of
from games.solver import solve

_SERVE = "`farmers-wife serve` migrates it as it starts."


def database() -> str:
    try:
        place = _postgres() if notes.uses_postgres() else _sqlite()
        refuse_later_database()
        require_right_key()
        if is_outdated():
            raise Failure(f"{place} has migrations to apply.", _SERVE)
    except SetupError as error:
        cause, _, advice = str(error).rpartition(". ")
        raise Failure(f"{cause}.", advice) from None
    except (DatabaseError, psycopg.Error) as error:
        advice = (
            "See that PostgreSQL runs, and check DATABASE_URL's host, user, password and name."
            if notes.uses_postgres()
            else "Check that this user may write db.sqlite3 in DATA_DIR, or restore a backup."
        )
        raise Failure(str(error).strip().partition("\n")[0], advice) from None
    finally:
        connection.close()
    return f"{place} is up to date."


def _postgres() -> str:
    # Connect directly, since the pool would report its own timeout instead of the cause.
    psycopg.connect(**connection.get_connection_params()).close()
    return "PostgreSQL"


def _sqlite() -> str:
    require_recent_sqlite()
    # Check first, since connecting would create the file.
    if not (file := connection.settings_dict["NAME"]).exists():
        advice = "Run this with the server's DATA_DIR or DATABASE_URL. For a new site, run `serve`."
        raise Failure(f"There is no {file}.", advice)
    return str(file)


def redis() -> str:
    if not settings.REDIS_URL:
        raise Skipped("REDIS_URL is unset, which suits one server.")
    try:
        trouble = next(notes.on_redis(settings.REDIS_URL), None)
    except SetupError as error:
        trouble = str(error)
    if trouble:
        advice = "See that Redis runs, and check REDIS_URL's host, port, password and options."
        raise Failure(trouble, advice)
    return "It answers."


def mail(recipient: str | None) -> str:
    if not (settings.EMAIL_HOST or recipient):
        raise Skipped("SMTP_URL is unset, so there are no password resets.")
    backend, sender = Backend(), settings.DEFAULT_FROM_EMAIL
    try:
        if recipient:
            subject, text = f"A test from {settings.SITE_NAME}", "The site's mail works.\n"
            send_mail(subject, text, sender, [recipient], connection=backend)
            return f"{backend.host} took a mail from {sender} to {recipient}."
        with explained():
            backend.open()
            _offer(backend.connection, sender)
    except MailError as error:
        raise Failure(error, _mail_advice(error.__cause__)) from None
    finally:
        with suppress(OSError):
            backend.close()
    return f"{backend.host} takes mail from {sender}. To send one, add --mail-to ADDRESS."


def _offer(server: smtplib.SMTP | None, sender: str) -> None:
    """Sends only MAIL FROM, which shows whether the server rejects the sender or needs a login."""
    assert server
    server.ehlo_or_helo_if_needed()
    code, reply = server.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, reply, sender)


def _mail_advice(error: BaseException | None) -> str:
    match error:
        case None:
            return "Set SMTP_URL, like smtp+tls://user:password@host:587."
        case smtplib.SMTPAuthenticationError() | UnicodeError():
            return "Check SMTP_URL's user and password, and percent-encode special characters."
        case ssl.SSLCertVerificationError():
            return "Use the name on its certificate, or name its authority in SSL_CERT_FILE."
        case smtplib.SMTPSenderRefused(smtp_code=530):
            return "Put a user and password in SMTP_URL, and use smtp+tls:// or smtps://."
        case (
            smtplib.SMTPSenderRefused() | smtplib.SMTPRecipientsRefused() | smtplib.SMTPDataError()
        ):
            return "Check that SMTP_URL's login may send as MAIL_FROM, from PUBLIC_URL's host."
    return "Check SMTP_URL's host, port and scheme: smtp+tls:// for 587, and smtps:// for 465."


def solver() -> str:
    rules = RULE_SETS["classic"]
    advice = "Let this user start processes and write to /dev/shm, and check for free memory."
    try:
        require_unix()
        verdict = solving.ask(solve, rules, Position.dealt(rules, deal_of("1"))).verdict
    except (Refusal, OSError, NotImplementedError, SetupError) as error:
        cause = "it ended or ran out of time" if isinstance(error, Refusal) else error
        raise Failure(f"Its process gave no answer: {cause}", advice) from None
    if verdict != "winnable":
        raise Failure(f"It calls a winnable deal {verdict}.", "Install the package again.")
    return "Its process won a known deal."
