"""The root of the HTTP API."""

import traceback
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.security import APIKeyCookie
from ninja.utils import check_csrf
from pydantic import BaseModel

import accounts.api
import games.api
import games.ghosts.api
import games.races.api
import games.watching
import leaderboards.daily.api
import leaderboards.daily.results
import leaderboards.leagues.api
import leaderboards.moderation.api
import leaderboards.profiles.api
import leaderboards.standings.api
from accounts.refusals import Refusal
from config.errors import csrf_failure, respond
from config.server.json_bodies import CountingParser


class CsrfFailed(Exception):
    pass


class Anyone(APIKeyCookie):
    """Lets everyone in. It exists because Ninja checks CSRF only as a part of authentication."""

    param_name = "sessionid"

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if check_csrf(request):
            raise CsrfFailed
        return True


class Error(BaseModel):
    """Why a request was refused: `code` is for programs, and `message` for people."""

    code: str
    message: str


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Any route may refuse, and all refuse in one shape."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Error"] = Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"] |= {
                    "4XX": {"description": "Refused", "content": content},
                    503: {"description": "Try again soon", "content": content},
                }
        return schema


# The docs page is config/api_docs.py.
api = Api(
    title="Farmer's Wife",
    version="1",
    auth=Anyone(csrf=False),
    docs_url=None,
    parser=CountingParser(),
)
api.add_router("", accounts.api.router)
api.add_router("", games.api.router)
api.add_router("", games.races.api.router)
api.add_router("", games.watching.router)
api.add_router("", leaderboards.daily.api.router)
api.add_router("", leaderboards.standings.api.router)
api.add_router("", games.ghosts.api.router)
api.add_router("", leaderboards.profiles.api.router)
api.add_router("", leaderboards.leagues.api.router)
api.add_router("", leaderboards.moderation.api.router)
api.add_router("", leaderboards.daily.results.router)


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Raised again, it would be in a cycle with its frame, and keep all that was sent."""
    return respond(request, refusal)


@api.exception_handler(CsrfFailed)
def refuse_forgery(request: HttpRequest, error: CsrfFailed) -> HttpResponse:
    return csrf_failure(request, "The CSRF check failed.")


@api.exception_handler(ValidationError)
def refuse_invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    # Ninja's frame names its own exceptions: a cycle, which would keep all that was sent.
    traceback.clear_frames(error.__traceback__)
    fault = error.errors[0]
    # A body's location begins with "body" and the name of the view's argument.
    source, *path = fault["loc"]
    field = ".".join(map(str, path[1:] if source == "body" else path)) or source
    return respond(request, Refusal(422, "bad_request", f"{field[:60]}: {fault['msg']}."))


@api.exception_handler(HttpError)
def refuse_unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever its parser raises.
    if isinstance(error.__cause__, Refusal):
        return respond(request, error.__cause__)
    return respond(request, Refusal(error.status_code, "bad_request", "The body isn't valid JSON."))


@api.exception_handler(Exception)
def leave_to_django(request: HttpRequest, error: Exception) -> HttpResponse:
    """With DEBUG on, Ninja would answer even an outage with a traceback."""
    raise error
