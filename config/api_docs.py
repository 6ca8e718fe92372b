"""The OpenAPI schema as a page. Swagger UI would need inline styles, and megabytes of script."""

import json
from collections import defaultdict
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from config.api import api
from config.api_schema import MEANINGS

__all__ = ["api_docs"]

Json = dict[str, Any]

_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "minLength": "length at least",
    "maxLength": "length at most",
    "default": "default",
}


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html", _reference())


@cache
def _reference() -> Json:
    schema = api.get_openapi_schema()
    groups = defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            groups[operation.get("tags", ["other"])[0]].append(_route(method, path, operation))
    shapes = [_shape(*each) for each in sorted(schema["components"]["schemas"].items())]
    return {"groups": dict(groups), "errors": MEANINGS, "shapes": shapes}


def _route(method: str, path: str, operation: Json) -> Json:
    parts = [
        (f"{each['name']} (in the {each['in']})", _type(each["schema"]))
        for each in operation.get("parameters", [])
    ]
    if body := operation.get("requestBody"):
        parts.append(("Body" if body.get("required") else "Body (optional)", _content(body)))
    answers = operation["responses"]
    parts += [(f"Answer {code}", _content(each)) for code, each in answers.items() if code < 400]
    links = ((code,) for code in answers if code >= 400)
    parts.append(("Errors", format_html_join(", ", '<a href="#error-{0}">{0}</a>', links)))
    about = _prose(operation.get("description", ""))
    return {"method": method.upper(), "path": path, "about": about, "parts": parts}


def _shape(name: str, schema: Json) -> Json:
    required = schema.get("required", [])
    parts = [
        (field if field in required else f"{field} (optional)", _type(each))
        for field, each in schema.get("properties", {}).items()
    ]
    about = _prose(schema.get("description", ""))
    return {"name": name, "about": about, "parts": parts or [("Value", _type(schema))]}


def _content(message: Json) -> SafeString:
    kinds = [_type(each["schema"]) for each in message.get("content", {}).values()]
    return _joined(" or ", kinds) if kinds else escape("no JSON")


def _type(schema: Json) -> SafeString:
    if "$ref" in schema:
        text = format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    elif choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        text = _joined(" or ", [_type(choice) for choice in choices])
    elif "enum" in schema:
        text = escape(" or ".join(map(json.dumps, schema["enum"])))
    elif "items" in schema:
        text = format_html("list of {}", _type(schema["items"]))
    else:
        text = escape(schema.get("format") or schema.get("type", "anything"))
    bounds = [
        escape(f"{words} {json.dumps(schema[key])}")
        for key, words in _BOUNDS.items()
        if isinstance(schema.get(key), int | float | str)
    ]
    return _joined(", ", [text, *bounds])


def _joined(separator: str, parts: list[SafeString]) -> SafeString:
    return format_html_join(separator, "{}", ((part,) for part in parts))


def _prose(text: str) -> SafeString:
    """A docstring, with its `code` marked."""
    pieces = enumerate(text.split("`"))
    return _joined("", [format_html("<code>{}</code>" if at % 2 else "{}", x) for at, x in pieces])
