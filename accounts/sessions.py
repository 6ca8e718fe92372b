"""Django's sessions in the database, at less cost."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.compiled import compiled

__all__ = ["SessionStore"]


class SessionStore(db.SessionStore):
    """The name of this class salts the signature of every stored session."""

    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key, timezone.now()) if self.session_key else []
        # Django's own also forgets a key that it doesn't find, so that no visitor can choose one.
        return self.decode(found[0]) if found else super().load()

    def create(self) -> None:
        """One statement. Django takes four, in case 165 random bits have been drawn before."""
        data = self._get_session(no_load=True)  # type: ignore[attr-defined]
        self._session_key = get_random_string(32, VALID_KEY_CHARS)
        self.create_model_instance(data).save(force_insert=True)
        self.modified = True


@compiled
def _unexpired(key: str, now: datetime) -> QuerySet[Session, str]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)
