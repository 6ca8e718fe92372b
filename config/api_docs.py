"""The API reference page. Swagger UI isn't used: it needs inline styles and a large script."""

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
from config.socket_docs import ANCHOR, ON_EVERY_SOCKET, message_schemas
from config.sockets import SOCKETS
from games.live.socket import Socket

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
    return render(request, "site/api_docs.html", _reference())


@cache
def _reference() -> Json:
    schema = api.get_openapi_schema()
    groups = defaultdict(list)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            groups[operation.get("tags", ["other"])[0]].append(_route(method, path, operation))
    shapes = [_shape(*each) for each in sorted(schema["components"]["schemas"].items())]
    return {
        "groups": dict(groups),
        "errors": MEANINGS,
        "shapes": shapes,
        "sockets": [_socket(*each) for each in SOCKETS.items()],
        "socket_shapes": [_shape(*each) for each in message_schemas().items()],
        "socket_anchor": ANCHOR,
    }


def _socket(route: str, socket: type[Socket]) -> Json:
    ways = {"You send": socket.takes, "The server sends": socket.sends + ON_EVERY_SOCKET}
    parts = [
        (label, _joined(", ", [_link(ANCHOR + each.__name__) for each in types]))
        for label, types in ways.items()
        if types
    ]
    path = "/" + route.replace("<", "{").replace(">", "}")
    return {"path": path, "about": _prose(socket.__doc__ or ""), "parts": parts}


def _route(method: str, path: str, operation: Json) -> Json:
    parts = [
        (f"{each['name']} (in the {each['in']})", _type(each["schema"]))
        for each in operation.get("parameters", [])
    ]
    if body := operation.get("requestBody"):
        parts.append(("Body" if body.get("required") else "Body (optional)", _content(body)))
    if scopes := [x for way in operation.get("security", []) for x in way.get("Token", [])]:
        parts.append(("A token needs", escape(", ".join(scopes))))
    answers = operation["responses"]
    parts += [(f"Answer {code}", _content(each)) for code, each in answers.items() if code < 400]
    links = ((code,) for code in answers if code >= 400)
    parts.append(("Errors", format_html_join(", ", '<a href="#error-{0}">{0}</a>', links)))
    about = _prose(operation.get("description", ""))
    return {"method": method.upper(), "path": path, "about": about, "parts": parts}


def _shape(name: str, schema: Json) -> Json:
    required = schema.get("required", [])
    # A message's `type` comes first, though its class adds it last.
    fields = sorted(schema.get("properties", {}).items(), key=lambda each: "const" not in each[1])
    parts = [
        (field if field in required else f"{field} (optional)", _described(each))
        for field, each in fields
    ]
    about = _prose(schema.get("description", ""))
    return {"name": name, "about": about, "parts": parts or [("Value", _type(schema))]}


def _described(schema: Json) -> SafeString:
    about = schema.get("description")
    return _joined(". ", [_type(schema), _prose(about)]) if about else _type(schema)


def _link(anchor: str) -> SafeString:
    return format_html('<a href="#{}">{}</a>', anchor, anchor.removeprefix(ANCHOR))


def _content(message: Json) -> SafeString:
    kinds = [
        _type(each["schema"]) if kind == "application/json" else escape(kind)
        for kind, each in message.get("content", {}).items()
    ]
    return _joined(" or ", kinds) if kinds else escape("no JSON")


def _type(schema: Json) -> SafeString:
    if "$ref" in schema:
        text = _link(schema["$ref"].rpartition("/")[2])
    elif "const" in schema:
        text = escape(json.dumps(schema["const"]))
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
    """A docstring as HTML, with backticks turned into <code> elements."""
    pieces = enumerate(text.split("`"))
    return _joined("", [format_html("<code>{}</code>" if at % 2 else "{}", x) for at, x in pieces])
