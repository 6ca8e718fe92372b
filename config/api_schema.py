"""What we add to Ninja's OpenAPI schema: each route's errors, and a name for it that lasts."""

from typing import Any

from ninja import NinjaAPI, Router
from ninja.openapi.schema import OpenAPISchema
from pydantic import BaseModel

from accounts.scopes import scope_for

__all__ = ["MEANINGS", "Api"]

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
        self._own_errors: dict[str, tuple[int, ...]] = {}

    def mount(self, name: str, router: Router) -> None:
        """Adds routes whose operationId is `name` and their function's, unless they give one."""
        for path in router.path_operations.values():
            for route in path.operations:
                route.operation_id = route.operation_id or f"{name}_{route.view_func.__name__}"
                self._own_errors[route.operation_id] = getattr(route.view_func, "refuses", ())
        self.add_router("", router)

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Error"] = Error.model_json_schema()
        content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
        schema["components"]["securitySchemes"]["Token"] = _TOKEN
        for path, operations in schema["paths"].items():
            for method, operation in operations.items():
                own = self._own_errors[operation["operationId"]]
                if scope := scope_for(method.upper(), path):
                    operation["security"] = [*operation.get("security", [{}]), {"Token": [scope]}]
                else:
                    own = (*own, 403)
                operation["responses"] |= {
                    status: {"description": MEANINGS[status], "content": content}
                    for status in sorted({*own, *_errors_of_shape(method, operation)})
                }
        return schema


def _errors_of_shape(method: str, operation: dict[str, Any]) -> set[int]:
    errors = {400, 401, 413, 503}
    if method != "get":
        # A form's fields are measured even where the route reads no body.
        errors |= {403, 422}
    for parameter in operation["parameters"]:
        if parameter["in"] == "path":
            errors.add(404)
        takes_any_text = parameter["schema"] | {"title": ""} == {"type": "string", "title": ""}
        if parameter["in"] != "path" or not takes_any_text:
            errors.add(422)
    return errors
