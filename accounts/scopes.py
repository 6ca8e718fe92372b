"""The routes that a token may call. One that is not listed here is closed to every token."""

import re
from typing import Literal, TypeAlias

from accounts.models import Token
from accounts.refusals import Refusal

Scope: TypeAlias = Literal["read", "play"]

READ_ONLY = "This token may only read. Playing takes one with the scope “play”."

_API = "/api/v1/"
_PARAMETER = re.compile(r"<[^>]*>|\{[^}]*\}")


def _any_of(*routes: str) -> re.Pattern[str]:
    return re.compile("|".join(route.replace("*", r"\*") for route in routes))


# A `*` stands for a route's parameter.
_READ = _any_of(
    "me|live|docs|openapi[.]json|offline/deals",
    "daily(/*/ghosts)?",
    "games/*/(replay|record|review|odds|ghost|puzzle)",
    "(leaderboards|calendar|results|players|races|events|challenges)(/.+)?",
    "event-codes/*|league-keys/.+",
    "leagues(/*(/(daily|ladder|weeks|events)(/.+)?)?)?",
)
_PLAY = _any_of(
    "games(/*/(hint|pause|resume|retry|ghost|challenge|challenge-back))?",
    "daily/(game|gentle|*/practice)",
    "sprint|ghost|pairing|offline/games",
    "puzzle(/(run|daily|mistake))?|puzzles/*",
    "races(/*/(join|leave|away|tables|start|rematch))?",
    "events(/*/(join|leave|start))?",
    "challenges/*/game",
)


def scope_for(method: str, route: str) -> Scope | None:
    """What a route takes, like `/api/v1/races/{id}`. None if no token may call it."""
    name = _PARAMETER.sub("*", route.removeprefix(_API))
    if method in ("GET", "HEAD"):
        return "read" if _READ.fullmatch(name) else None
    return "play" if method == "POST" and _PLAY.fullmatch(name) else None


def require(token: Token, method: str, route: str) -> None:
    scope = scope_for(method, route)
    if scope is None:
        raise Refusal(403, "out_of_scope", "No token may do this. Log in to do it.")
    if scope == "play" and not token.may_play:
        raise Refusal(403, "out_of_scope", READ_ONLY)
