"""The surfaces that HTTP reaches: the API, its refusals, the pages and the metrics."""

import re
from collections import defaultdict

import httpx
from django.urls import URLResolver, get_resolver
from prometheus_client.parser import text_string_to_metric_families

from tests.release.promises import KEYWORDS, fields_seen, word
from tests.support.remote import Remote

_PARAMETER = re.compile(r"\(\?P<.*?\)|<.*?>|\{.*?\}")


def api(schema):
    """Names of schemas and of path parameters are left out, since no request holds them."""
    return {
        f"{method.upper()} {_PARAMETER.sub('{}', path)}": _operation(schema, path, operation)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }


def _operation(schema, path, operation):
    takes, gives, has = defaultdict(set), defaultdict(set), set()
    in_path = re.findall(r"\{(.*?)\}", path)
    for each in operation.get("parameters", ()):
        name = in_path.index(each["name"]) + 1 if each["in"] == "path" else each["name"]
        _describe(schema, each["schema"], f"{each['in']}:{name}", takes, each.get("required"))
    if body := operation.get("requestBody"):
        shape = body["content"]["application/json"]["schema"]
        _describe(schema, shape, "body", takes, body.get("required"))
    for status, response in operation["responses"].items():
        # Every refusal has one shape, whether its status is listed or falls under "4XX".
        name = "refusal" if status[0] in "45" else status
        has.add(f"status {name}")
        if shape := response.get("content", {}).get("application/json", {}).get("schema"):
            _describe(schema, shape, name, gives)
    return {"takes": _joined(takes), "gives": _joined(gives), "has": sorted(has)}


def _describe(schema, shape, path, found, is_required=True):
    words = found[path]
    if not is_required:
        words.add("optional")
    if reference := shape.get("$ref"):
        _describe(schema, schema["components"]["schemas"][reference.split("/")[-1]], path, found)
    for choice in (*shape.get("anyOf", ()), *shape.get("oneOf", ()), *shape.get("allOf", ())):
        _describe(schema, choice, path, found)
    kinds = shape.get("type", [])
    words.update([kinds] if isinstance(kinds, str) else kinds)
    values = [shape["const"]] if "const" in shape else shape.get("enum", ())
    words.update(f"={word(value)}" for value in values)
    # An object's default only repeats those of its fields.
    words.update(
        f"{key}:{word(shape[key])}"
        for key in KEYWORDS
        if not isinstance(shape.get(key), dict | None)
    )
    for name, field in shape.get("properties", {}).items():
        _describe(schema, field, f"{path}.{name}", found, name in shape.get("required", ()))
    for key in ("items", "additionalProperties"):
        if isinstance(shape.get(key), dict):
            _describe(schema, shape[key], f"{path}.[]", found)


def _joined(fields):
    return {path: " ".join(sorted(words)) for path, words in fields.items()}


def refusals(site):
    """The status and code with which the API refuses some usual mistakes."""
    owner, stranger = Remote(site), Remote(site)
    game, attempt = owner.start_practice(seed="case-0"), owner.start_daily()
    answers = {
        "no such route": owner.get("/api/v1/nothing"),
        "no such game": owner.get("/api/v1/games/nothing/replay"),
        "the wrong method": owner.get("/api/v1/games"),
        "no CSRF token": owner.post("/api/v1/games", headers={"X-CSRFToken": "wrong"}),
        "a field of the wrong type": owner.post("/api/v1/games", {"seed": []}),
        "no such rule set": owner.post("/api/v1/games", {"rules": "nothing"}),
        "a short deal": owner.post("/api/v1/games", {"deal": ["AS"]}),
        "an unreadable record": owner.post("/api/v1/games", {"record": "Moves: ?"}),
        "no such date": owner.get("/api/v1/leaderboards/daily/2027-13-01"),
        "no such period": owner.get("/api/v1/leaderboards/standings/never"),
        "an early review": owner.get(f"/api/v1/games/{game}/review"),
        "a ranked game's hint": owner.post(f"/api/v1/games/{attempt}/hint"),
        "another's hint": stranger.post(f"/api/v1/games/{game}/hint"),
        "a spoiler": stranger.get(f"/api/v1/games/{attempt}/replay"),
        "no account": stranger.get("/api/v1/account/export"),
        "no moderator": owner.get("/api/v1/moderation/queue"),
        "an empty name": owner.post("/api/v1/account/name", {"name": ""}),
    }
    return {
        mistake: {
            "gives": fields_seen([answer.json()]),
            "has": [f"{answer.status_code} {answer.json().get('code')}"],
        }
        for mistake, answer in answers.items()
    }


def pages(site):
    """Every route outside the API's schema. One that names no methods counts as taking GET."""
    found = {}
    with httpx.Client(base_url=site.url, trust_env=False, verify=False, timeout=30) as client:
        for route in _routes(get_resolver(), "/"):
            if not route.startswith("/api/") or route.endswith(("/docs", "/openapi.json")):
                allowed = client.options(route.replace("{}", "1")).headers.get("Allow", "GET")
                found[route] = {"has": sorted(allowed.replace(",", " ").split())}
    return found


def _routes(resolver, prefix):
    for entry in resolver.url_patterns:
        route = prefix + _PARAMETER.sub("{}", str(entry.pattern)).strip("^$")
        yield from _routes(entry, route) if isinstance(entry, URLResolver) else [route]


def metrics(port):
    text = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False, verify=False).text
    return {
        family.name: {"has": sorted({family.type, *_series(family)})}
        for family in text_string_to_metric_families(text)
        if family.name.startswith("farmers_wife_")
    }


def _series(family):
    # Other labels appear only once something has gone wrong.
    return (f"queue={each.labels['queue']}" for each in family.samples if "queue" in each.labels)
