"""What we add to Ninja's OpenAPI schema: each route's errors, and the token that it takes."""

import re
from typing import Any

from ninja import NinjaAPI, Router
from ninja.openapi.schema import OpenAPISchema
from pydantic import BaseModel

from core.scopes import Scope

PREFIX = "/api/v1"
MEANINGS = {
    400: "The request is malformed",
    401: "The caller has no account, or their token doesn't work",
    403: "The caller may not do this, or a POST failed the CSRF check",
    404: "There is no such thing",
    409: "This can't be done as things stand",
    410: "The link no longer works",
    413: "The request is too large",
    422: "A value is wrong",
    429: "A rate was passed",
    503: "Try again soon",
}

_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "A member's token, from `POST /account/tokens`. It needs no cookie and no CSRF "
    "header. A route names the scope that it takes, and one that names none is closed to tokens.",
}


class Error(BaseModel):
    """Why a request was refused: `code` is for programs, and `message` for people."""

    code: str
    message: str


class Api(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._views: dict[tuple[str, str], object] = {}

    def mount(self, router: Router) -> None:
        for path, routes in router.path_operations.items():
            for route in routes.operations:
                self._views[route.methods[0], _without_names(PREFIX + path)] = route.view_func
        self.add_router("", router)

    def scope_for(self, method: str, path: str) -> Scope | None:
        """The scope of a route such as `/api/v1/races/{id}`, or None if no token may call it."""
        method = "GET" if method == "HEAD" else method
        if method == "GET" and path in (f"{PREFIX}/docs", f"{PREFIX}/openapi.json"):
            return "read"
        return getattr(self._views.get((method, _without_names(path))), "token_scope", None)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Error"] = Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        schema["components"]["securitySchemes"]["Token"] = _TOKEN
        for path, operations in schema["paths"].items():
            for method, operation in operations.items():
                own = getattr(self._views[method.upper(), _without_names(path)], "refuses", ())
                if scope := self.scope_for(method.upper(), path):
                    operation["security"] = [*operation.get("security", [{}]), {"Token": [scope]}]
                else:
                    own = (*own, 403)
                operation["responses"] |= {
                    status: {"description": MEANINGS[status], "content": content}
                    for status in sorted({*own, *_errors_of_shape(method, operation)})
                }
        return schema


def _without_names(path: str) -> str:
    """Replaces path parameters with `*`, since Django and OpenAPI write them differently."""
    return re.sub(r"<[^>]*>|\{[^}]*\}", "*", path)


def _errors_of_shape(method: str, operation: dict[str, Any]) -> set[int]:
    errors = {400, 401, 413, 503}
    if method != "get":
        # Form size limits apply even if the route reads no body.
        errors |= {403, 422}
    for parameter in operation["parameters"]:
        if parameter["in"] == "path":
            errors.add(404)
        takes_any_text = parameter["schema"] | {"title": ""} == {"type": "string", "title": ""}
        if parameter["in"] != "path" or not takes_any_text:
            errors.add(422)
    return errors
