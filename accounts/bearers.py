"""Who is asking, when the caller is a program that sends `Authorization: Bearer`."""

from contextvars import ContextVar
from datetime import timedelta
from hashlib import sha256

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Token
from core.refusals import Refusal

LEAGUE_KEY = "league_"
"""What a league's key begins with. Its bearer is nobody, and the league's own routes read it."""

current: ContextVar[Token | None] = ContextVar("token", default=None)
"""The token of the HTTP request that this thread is answering."""

_ADMITTED = "farmers_wife.admitted"
_USE_NOTED_EVERY = timedelta(minutes=1)


class Bearer(dict[str, str]):
    """Stands in for the cookies of a socket that was opened with a token. It holds no cookie."""

    def __init__(self, secret: str) -> None:
        super().__init__()
        self.digest = digest_of(secret)


def bearer_in(header: str) -> str | None:
    """None for another scheme, such as the `Basic` of a proxy in front of the site."""
    scheme, _, value = header.strip().partition(" ")
    return value.strip() if scheme.lower() == "bearer" else None


def bearer_of(request: HttpRequest) -> str | None:
    return bearer_in(request.META.get("HTTP_AUTHORIZATION", ""))


def digest_of(secret: str) -> str:
    """A secret has 256 random bits, so a fast hash without salt is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def find(digest: str) -> Token | None:
    """With its member, unless they are banned or leaving."""
    tokens = Token.objects.select_related("player")
    return tokens.filter(digest=digest, player__is_active=True).first()


def authenticate(digest: str) -> Token:
    """Also notes the use, though seldom enough that a busy program causes few writes."""
    if (token := find(digest)) is None:
        message = "This token is unknown, or no longer works. Make one on your account page."
        refusal = Refusal(401, "bad_token", message)
        refusal.headers["WWW-Authenticate"] = 'Bearer error="invalid_token"'
        raise refusal
    now = timezone.now()
    if token.last_used_at is None or now - token.last_used_at >= _USE_NOTED_EVERY:
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def is_program(player_id: int) -> bool:
    """Whether the request in hand acts for this player through a token."""
    token = current.get()
    return token is not None and token.player_id == player_id


def admit(request: HttpRequest) -> None:
    """Notes that the request has shown a token or a league's key that works."""
    request.META[_ADMITTED] = True


def is_admitted(request: HttpRequest) -> bool:
    return _ADMITTED in request.META
