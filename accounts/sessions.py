"""Django's sessions in the database, read with a compiled query."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.compiled import compiled

__all__ = ["SessionStore"]


class SessionStore(db.SessionStore):
    """The name of this class salts the signature of every stored session."""

    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key, timezone.now()) if self.session_key else []
        # Django's own also forgets a key that it doesn't find, so that no visitor can choose one.
        return self.decode(found[0]) if found else super().load()

    def exists(self, session_key: str | None) -> bool:
        return bool(session_key and _keys_like(session_key))


@compiled
def _unexpired(key: str, now: datetime) -> QuerySet[Session, str]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)


@compiled
def _keys_like(key: str) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key).values_list("pk", flat=True)
