"""Long, combining, repeated and nested values, for every place that takes one.

The places come from the routes, the OpenAPI schema and the pages' own forms.
"""

import json
import re
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote, urlencode, urljoin, urlsplit

from games.engine import MAX_RECORD_BYTES
from tests.support.cases import SEED, WIN

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=fence"
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
HEADERS = [
    *("Accept", "Accept-Encoding", "Content-Type", "Host", "If-None-Match", "Origin", "Range"),
    *("Referer", "User-Agent", "X-CSRFToken", "X-Forwarded-For"),
]
COOKIES = ["sessionid", "csrftoken", "visit", "messages", "other"]


class Probe(NamedTuple):
    label: str
    path: str
    kind: str | None = None
    body: bytes | None = None
    headers: dict = {}
    is_stranger: bool = False
    names: tuple = ()
    """If there are any, it must be refused, in words that hold one of them."""


def marks(pairs):
    """Normalising sorts these one swap at a time."""
    return "a" + "\u0301" * pairs + "\u0316" * pairs


# These just fit the limit on a body. Where a record is taken, eight times as much does.
def in_json_field(scale):
    return {
        "long": json.dumps("x" * 30_000 * scale),
        "combining": json.dumps(marks(7500 * scale), ensure_ascii=False),
        "repeated": "[" + "0," * 15_000 * scale + "0]",
        "digits": "[" + ",".join(["9" * 4000] * 7 * scale) + "]",
        "keys": json.dumps(dict.fromkeys(range(2500 * scale), 0)),
        "nested": "[" * 15_000 * scale + "]" * 15_000 * scale,
    }


IN_FORM = {"long": '"' * 30_000, "combining": quote(marks(2500)), "broken escapes": "%" * 30_000}
IN_ADDRESS = {
    "long": "9" * 15_000,
    "combining": quote(marks(1250)),
    "repeated": "1.a+" * 3500,
    "nested": "[" * 7000 + "]" * 7000,
}
IN_HEADER = {
    "long": "a" * 15_000,
    "repeated": "127.0.0.1," * 1500,
    "parameters": 'a;b="' + ";" * 15_000,
    "escapes": '"' + "\\a" * 7500 + '"',
    "codec": "a/b; c*=none''d",
    "charset": "a/b; charset=hex",
    "for the log": "://a:" + "AS " * 7 + " " * 7000 + ":a" * 3500,
}


SOUND = {"key": "0" * 32, "started_at": "2027-01-06T12:00:00Z", "elapsed_ms": "0"}
"""For the required fields beside the hostile one, where a word won't do."""


def _filling(start, piece):
    return start + piece * ((MAX_RECORD_BYTES - len(start)) // len(piece.encode()))


RECORDS = {
    "combining title": marks(16_000),
    "combining moves": "Seed: 1\nMoves: " + marks(16_000),
    "phrases": _filling("Deal: ", "\ufdfa"),
    "one title, repeated": _filling("", "a\n"),
    "titles like keys": "".join(
        f"{a}ul{b}{c}:\n" for a in "abcdefghij" for b in "klmnopqtuv" for c in "ersdwx"
    ),
    "lines of a seed": _filling("Seed: ", "a\n"),
    "lines of a deal": _filling("Deal: ", "AS\n"),
    "words": _filling("Deal: ", "a "),
    "comments": _filling("", "#\n"),
    "a full log and one more": f"Seed: {SEED}\nMoves: " + f"{WIN[0]}\nundo\n" * 1001,
}


def _multipart(*parts):
    """Each part is what follows `name=` in its header, and its content."""
    head = "--fence\r\nContent-Disposition: form-data; name="
    return (
        "".join(f"{head}{name}\r\n\r\n{text}\r\n" for name, text in parts) + "--fence--"
    ).encode()


def _fill(route, values):
    return PARAMETER.sub(lambda match: values[match[1]], route)


def in_addresses(routes, values, queries, schema):
    for route in routes:
        for part in PARAMETER.findall(route):
            for shape, text in IN_ADDRESS.items():
                path = _fill(route, values | {part: text})
                yield Probe(f"{route} {part}: {shape}", path)
                if shape == "combining":
                    yield Probe(f"POST {route} {part}: {shape}", path, JSON, b"{}")
        described = schema["paths"].get(PARAMETER.sub(r"{\1}", route), {}).get("get", {})
        names = [each["name"] for each in described.get("parameters", ()) if each["in"] == "query"]
        path = _fill(route, values)
        for name in [*names, *queries.get(route, ())]:
            for shape, text in IN_ADDRESS.items():
                yield Probe(f"{route} ?{name}: {shape}", f"{path}?{name}={text}")
            yield Probe(f"{route} ?{name}: many", f"{path}?" + "&".join([f"{name}=1"] * 700))


def in_json(values, schema):
    for route, operations in schema["paths"].items():
        if not (body := operations.get("post", {}).get("requestBody")):
            continue
        model = re.search(r"schemas/(\w+)", json.dumps(body))[1]
        fields = schema["components"]["schemas"][model]["properties"]
        path = route.format(**values)
        shapes = in_json_field(8 if path.endswith("/games") else 1)
        for field in fields:
            others = "".join(
                f'"{name}": "{SOUND.get(name, "ban")}", '
                for name in _required(schema, model, field)
            )
            for shape, text in shapes.items():
                sent = f'{{{others}"{field}": {text}}}'.encode()
                names = (field, "rule set", "is not a card", "valid JSON")
                yield Probe(f"{route} {field}: {shape}", path, JSON, sent, names=names)
        for shape in ("repeated", "keys", "nested"):
            yield Probe(f"{route}: {shape}", path, JSON, shapes[shape].encode())
        yield Probe(
            f"{route}: too large", path, JSON, b" " * 260_000, names=("32 KB", "valid JSON")
        )


def _required(schema, model, but):
    return [
        name for name in schema["components"]["schemas"][model].get("required", ()) if name != but
    ]


class Forms(HTMLParser):
    """A page's forms, as `(method, action, {name: (type, value)})`."""

    def __init__(self, path, source):
        super().__init__()
        self.path, self.found = path, []
        # The service worker's script quotes pages, whose forms are not its own.
        if not path.endswith(".js"):
            self.feed(source)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            action = urljoin(self.path, given.get("action") or "").partition("#")[0]
            self.found.append((given.get("method", "get").lower(), action, {}))
        elif tag in ("input", "textarea", "select", "button") and given.get("name") and self.found:
            kind = given.get("type", "text" if tag in ("input", "textarea") else tag)
            self.found[-1][2].setdefault(given["name"], (kind, given.get("value") or ""))


def in_forms(forms):
    seen = set()
    for is_stranger, method, action, fields in forms:
        fields.pop("csrfmiddlewaretoken", None)
        place = urlsplit(action).path
        if not fields or (key := (method, place, *fields)) in seen:
            continue
        seen.add(key)
        for field, (kind, _) in fields.items():
            others = {name: value for name, (_, value) in fields.items() if name != field}
            if field == "name" and "action" in others:
                # No other of a moderator's buttons reads it.
                others["action"] = "rename"
            if method == "get":
                for shape, text in IN_ADDRESS.items():
                    yield Probe(f"{place} ?{field}: {shape}", f"{place}?{field}={text}")
            else:
                for probe in _in_field(action, field, kind, others):
                    yield probe._replace(is_stranger=is_stranger)


def _in_field(action, field, kind, others):
    label = f"form {urlsplit(action).path} {field}"
    if kind not in ("text", "password", "email", "file"):
        # A view may ignore such a field's value, and would then act, so this must not reach it.
        sent = f"{urlencode(others)}&{field}={'x' * 262_144}".encode()
        yield Probe(f"{label}: too large", action, FORM, sent, names=("at most",))
        return
    for shape, text in IN_FORM.items():
        sent = f"{urlencode(others)}&{field}={text}".encode()
        yield Probe(f"{label}: {shape}", action, FORM, sent, names=(field,))
    yield Probe(f"{label}: repeated", action, FORM, f"{field}=&".encode() * 1100, names=("fields",))
    many = _multipart(*[(f"{field}; filename=a" + ";a" * 450, "a")] * 30)
    yield Probe(f"{label}: many files", action, MULTIPART, many, names=("files",))
    name = f"{field}; filename=a" if kind == "file" else field
    sent = _multipart(*others.items(), (name, marks(7500)))
    yield Probe(f"{label}: combining part", action, MULTIPART, sent)


def in_records():
    for shape, text in RECORDS.items():
        names = ("Line ", "A record needs")
        bodies = {
            "sent": ("/api/v1/games", JSON, json.dumps({"record": text}).encode()),
            "pasted": ("/play", FORM, urlencode({"record": text}).encode()),
            "uploaded": ("/play", MULTIPART, _multipart(("file; filename=a", text))),
        }
        for way, request in bodies.items():
            yield Probe(f"record, {way}: {shape}", *request, names=names)
    played = {"rules": "classic", "seed": SEED, "elapsed_ms": " ".join("1" * 2000)}
    sent = json.dumps(SOUND | played | {"moves": f"{WIN[0]} undo " * 999 + "AS>1 AS>1"}).encode()
    yield Probe("offline: a full log", "/api/v1/offline/games", JSON, sent, names=("Entry 1999",))
    for shape, text in {"broken": "%" * 250_000, "mixed": "%" + "éa" * 80_000}.items():
        sent = f"record={text}".encode()
        yield Probe(f"record: {shape} escapes", "/play", FORM, sent, names=("64 KB",))
    sent = _multipart(("record", '"' * 130_000))
    yield Probe("record: shown again", "/play", MULTIPART, sent, names=("64 KB",))
    sent = _multipart(*[("record" + ";a" * 480, "a")] * 12)
    yield Probe("record: long part headers", "/play", MULTIPART, sent, names=("A record needs",))
    sent, kind = _multipart(("record", "a-" + "9" * 130_000)), f"{MULTIPART}; charset=punycode"
    yield Probe("record: a slow charset", "/play", kind, sent, names=("64 KB",))


def in_handshakes(routes, values):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    for route in routes:
        path = _fill(route, values)
        for shape, text in IN_ADDRESS.items():
            yield Probe(f"{route} query: {shape}", f"{path}?watch={text}", headers=upgrade)
            for part in PARAMETER.findall(route):
                sent = _fill(route, values | {part: text})
                yield Probe(f"{route} {part}: {shape}", sent, headers=upgrade)
        for shape, text in IN_HEADER.items():
            for name in ("Cookie", "Origin", "X-Forwarded-For", "Sec-WebSocket-Extensions"):
                headers = upgrade | {name: f"sessionid={text}"}
                yield Probe(f"{route} {name}: {shape}", path, headers=headers)


def in_headers():
    for shape, text in IN_HEADER.items():
        sent = [(name, {name: text}) for name in HEADERS]
        sent += [(f"cookie {name}", {"Cookie": f"{name}={text}"}) for name in COOKIES]
        for name, headers in sent:
            yield Probe(f"{name}: {shape}", "/account/login?next=/", headers=headers)
            yield Probe(f"POST {name}: {shape}", "/api/v1/leagues", JSON, b"{}", headers)


def everywhere(routes, sockets, values, queries, page_at):
    """`page_at(path, is_stranger)` gives a page's source. Whoever is no stranger moderates."""
    values = {name: quote(str(value), safe="") for name, value in values.items()}
    schema = json.loads(page_at("/api/v1/openapi.json", True))
    pages = [_fill(route, values) for route in routes if not route.startswith("/api/")]
    for subject in (f"game={values['game_id']}", f"player={values['name']}"):
        pages += [f"/report?{subject}", f"/admin/case/?{subject}"]
    forms = [
        (is_stranger, *form)
        for is_stranger in (False, True)
        for path in pages
        for form in Forms(path, page_at(path, is_stranger)).found
    ]
    yield from in_json(values, schema)
    yield from in_forms(forms)
    yield from in_records()
    yield from in_addresses(routes, values, queries, schema)
    yield from in_headers()
    yield from in_handshakes(sockets, values)
