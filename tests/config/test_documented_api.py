"""A program that follows the API's reference keeps working.

documented-api.txt lists every route and socket message, with its fields. Lines and fields may be
added. Removing one needs an upgrade step in CHANGELOG.md.
"""

from pathlib import Path

from config.api import api
from config.socket_docs import message_schemas
from config.sockets import SOCKETS

RECORD = Path(__file__).with_name("documented-api.txt")


def fields(schema, shapes, prefix=""):
    if "$ref" in schema:
        schema = shapes[schema["$ref"].rpartition("/")[2]]
    for inner in (*schema.get("anyOf", ()), *schema.get("allOf", ()), schema.get("items")):
        yield from fields(inner, shapes, prefix) if inner else ()
    for name, inner in schema.get("properties", {}).items():
        yield prefix + name
        yield from fields(inner, shapes, f"{prefix}{name}.")


def described():
    schema, messages = api.get_openapi_schema(), message_schemas("#/")
    for path, operations in schema["paths"].items():
        for method, route in operations.items():
            found = [f"?{each['name']}" for each in route["parameters"] if each["in"] == "query"]
            parts = {"body.": route.get("requestBody", {}), "": route["responses"][200]}
            for prefix, part in parts.items():
                shape = part.get("content", {}).get("application/json", {}).get("schema", {})
                found += fields(shape, schema["components"]["schemas"], prefix)
            yield f"{method.upper()} {path}", set(found)
    for route, socket in SOCKETS.items():
        for shape in (messages[each.__name__] for each in socket.sends + socket.takes):
            yield f"/{route} {shape['properties']['type']['const']}", set(fields(shape, messages))


def test_the_api_has_exactly_the_recorded_routes_messages_and_fields():
    lines = (line.partition(":") for line in RECORD.read_text().splitlines())
    assert dict(described()) == {name: set(text.split()) for name, _, text in lines}
