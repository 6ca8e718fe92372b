"""Django's sessions in the database, and the player of each, at less cost."""

import secrets
from base64 import b32encode
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.compiled import compiled
from accounts.models import Player

__all__ = ["Backend", "SessionStore"]

_BACKEND_OF_0_1_0 = "django.contrib.auth.backends.ModelBackend"


class SessionStore(db.SessionStore):
    """The name of this class salts the signature of every stored session."""

    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key, timezone.now()) if self.session_key else []
        # Django's own also forgets a key that it doesn't find, so that no visitor can choose one.
        data = self.decode(found[0]) if found else super().load()
        if data.get(BACKEND_SESSION_KEY) == _BACKEND_OF_0_1_0:
            data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return data

    def create(self) -> None:
        """One statement. Django takes four, in case 160 random bits have been drawn before."""
        data = self._get_session(no_load=True)  # type: ignore[attr-defined]
        self._session_key = b32encode(secrets.token_bytes(20)).decode().lower()
        self.create_model_instance(data).save(force_insert=True)
        self.modified = True


class Backend(ModelBackend):
    """Every stored login names this class, by its path."""

    def get_user(self, user_id: int) -> Player | None:
        return next(filter(self.user_can_authenticate, _players_with(user_id)), None)


@compiled
def _players_with(pk: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=pk)


@compiled
def _unexpired(key: str, now: datetime) -> QuerySet[Session, str]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=now)
    return sessions.values_list("session_data", flat=True)
