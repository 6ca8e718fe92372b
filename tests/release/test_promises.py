"""The comparison tells a break from an addition."""

from typing import Literal

import pytest
from pydantic import Field, create_model

from tests.release import web
from tests.release.interface import parameters_of
from tests.release.promises import broken, fields_seen

FIELDS = {
    "name": (str, Field(max_length=30)),
    "kind": (Literal["daily", "race"], ...),
    "minutes": (int, Field(15, ge=1)),
    "seed": (str | None, ...),
    "moves": (list[str], ...),
}


def route(side, title="Game", status="4XX", path="/games", **changes):
    fields = {name: field for name, field in (FIELDS | changes).items() if field}
    schemas = {title: create_model(title, **fields).model_json_schema()}
    body = {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{title}"}}}}
    operation = {"responses": {"200": body if side == "response" else {}, status: {}}}
    if side == "request":
        operation["requestBody"] = body
    return web.api({"paths": {path: {"post": operation}}, "components": {"schemas": schemas}})


@pytest.mark.parametrize(
    ("side", "change", "fault"),
    [
        ("request", {"path": "/tables"}, "is gone"),
        ("request", {"name": None}, "no longer takes body.name"),
        ("request", {"name": (str, Field(max_length=29))}, "has maxLength 29, and had 30"),
        ("request", {"name": (str, Field(max_length=30, pattern="a"))}, "has pattern a"),
        ("request", {"kind": (Literal["daily"], ...)}, "lost the values =race"),
        ("request", {"minutes": (int, Field(15, ge=2))}, "has minimum 2"),
        ("request", {"minutes": (int, Field(15, ge=1, le=60))}, "has maximum 60"),
        ("request", {"minutes": (int, Field(10, ge=1))}, "has default 10"),
        ("request", {"minutes": (int, Field(ge=1))}, "is now required"),
        ("request", {"seed": (str, ...)}, "can no longer be null"),
        ("request", {"moves": (list[Literal["undo"]], ...)}, "now takes only listed values"),
        ("request", {"rules": (str, ...)}, "is new, and required"),
        ("response", {"name": None}, "no longer gives 200.name"),
        ("response", {"name": (str, "")}, "may now be missing"),
        ("response", {"name": (str | None, ...)}, "may now be null"),
        ("response", {"kind": (Literal["daily"], ...)}, "lost the values =race"),
        ("response", {"moves": (list[int], ...)}, "may now be integer"),
        ("response", {"status": "201"}, "no longer has status refusal"),
    ],
)
def test_a_narrower_route_is_a_break(side, change, fault):
    assert fault in "\n".join(broken(route(side), route(side, **change)))


@pytest.mark.parametrize(
    ("side", "change"),
    [
        ("request", {"title": "Renamed", "status": "422"}),
        ("request", {"rules": (str, "classic")}),
        ("request", {"name": (str | None, None)}),
        ("request", {"minutes": (float, 15)}),
        ("request", {"kind": (Literal["daily", "race", "ghost"], ...)}),
        ("response", {"rules": (str, ...)}),
        ("response", {"seed": (str, ...)}),
    ],
)
def test_an_addition_or_a_new_name_for_a_schema_is_no_break(side, change):
    assert broken(route(side), route(side, **change)) == []


@pytest.mark.parametrize(
    ("function", "is_break"),
    [
        (lambda rules, budget=1, seed=0: None, False),
        (lambda rules=None, budget=1: None, False),
        (lambda rules: None, True),
        (lambda rules, budget: None, True),
        (lambda rules, limit=1: None, True),
        (lambda rules, seed=0, budget=1: None, True),
        (lambda rules, *, budget=1: None, True),
        (lambda rules, /, budget=1: None, True),
        (lambda rules, budget=1, *, seed: None, True),
    ],
)
def test_a_function_must_take_every_call_that_it_took(function, is_break):
    released = {"solve": {"takes": parameters_of(lambda rules, budget=1: None)}}
    assert bool(broken(released, {"solve": {"takes": parameters_of(function)}})) == is_break


def test_a_message_is_judged_by_all_that_were_heard():
    def heard(*logs):
        return {"state": {"gives": fields_seen([{"log": log} for log in logs])}}

    released = heard([], [{"move": "undo"}])
    assert broken(released, heard([{"move": "undo", "turned": []}])) == []
    assert broken(released, heard([{"move": "undo"}, {}])) == [
        "state: log.[].move may now be missing"
    ]
    assert broken(released, heard([{"move": 1}])) == ["state: log.[].move may now be integer"]
