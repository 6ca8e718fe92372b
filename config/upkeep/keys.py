"""Ties a database to one secret key. With another key, every guest would lose their games."""

from django.apps import apps
from django.conf import settings
from django.core import signing
from django.db import connection, transaction
from django.utils.crypto import salted_hmac

from config import environment, key_file
from config.environment import SetupError

# Backups hold fingerprints too, so this can never change.
_SALT = "farmers-wife backup 1"
_SESSION_SALT = "django.contrib.sessions.SessionStore"
_SESSIONS_TRIED = 20


def fingerprint(key: str | None = None) -> str:
    """The fingerprint of `key`, or by default of the key in use."""
    return salted_hmac(_SALT, "", secret=key, algorithm="sha256").hexdigest()[:16]


def stored_fingerprint() -> str | None:
    return next(iter(_column("config.KeyFingerprint", "digest", "digest")), None)


def has_right_key() -> bool:
    """Compares fingerprints or, if none is stored, checks the signatures of recent sessions."""
    if stored := stored_fingerprint():
        return stored == fingerprint()
    sessions = _column("sessions.Session", "session_data", "-expire_date")
    return not sessions or any(map(_is_signed, sessions))


def require_right_key() -> None:
    if has_right_key():
        return
    path = settings.DATA_DIR / key_file.NAME
    if environment.secret_key():
        cause = "SECRET_KEY is not this database's secret key. Set it to the earlier one"
    elif key_file.discard_if_new(settings.DATA_DIR):
        cause = f"This database's secret key is missing. Put it back in {path} or SECRET_KEY"
    else:
        cause = f"{path} is not this database's secret key. Put the earlier one back"
    raise SetupError(
        f"{cause}, or run `farmers-wife new-key`, which logs everyone out, and guests for good."
    )


@transaction.atomic
def adopt_key() -> None:
    """Stores the current key's fingerprint, if the table for it exists yet."""
    model = apps.get_model("config.KeyFingerprint")
    if _has_table(model._meta.db_table) and stored_fingerprint() != fingerprint():
        model.objects.all().delete()
        model.objects.create(digest=fingerprint())


def _column(label: str, name: str, order: str) -> list[str]:
    # Looked up late, since `serve` imports this module before Django is set up.
    model = apps.get_model(label)
    if not _has_table(model._meta.db_table):
        return []
    return list(model.objects.order_by(order).values_list(name, flat=True)[:_SESSIONS_TRIED])


def _has_table(name: str) -> bool:
    return name in connection.introspection.table_names()


def _is_signed(session: str) -> bool:
    try:
        signing.Signer(salt=_SESSION_SALT).unsign(session)
    except signing.BadSignature:
        return False
    return True
