"""What must hold on every route, including those that are added later."""

import json
import re
from html.parser import HTMLParser
from urllib.parse import urlencode

from config.api import api
from tests.accounts.members import PASSWORD, submit
from tests.security.routes import HOSTILE_LEAGUE, HOSTILE_NAME, PARAMETER, all_routes, filled
from tests.support.processes import ROOT
from tests.support.visitors import Visitor

AWKWARD = ["a\0b", "9" * 30, "²"]
DATES = {"day", "date", "month", "period"}
FAR = ["0001-01-01", "9999-12", "9999-W52"]
QUERIES = ["page", "game", "player", "next", "q", "o", "p", "link", "month", "rules", "seed"]
FORM = {
    "name": "Cat",
    "password": PASSWORD,
    "new_password": PASSWORD,
    "email": "cat@example.com",
    "rules": "classic",
    "difficulty": "any",
    "reason": "Why",
    "note": "Why",
}


def test_every_unsafe_request_needs_the_token_and_our_origin(values, ann):
    token = ann.client.cookies["csrftoken"].value
    foreign = {"X-CSRFToken": token, "Origin": "http://elsewhere.example"}
    stranger = Visitor()
    for route in all_routes():
        path, methods = filled(route, values), ["POST"]
        if route.startswith("/api/v1/"):
            # The API names a route's methods before it looks for the token.
            allowed = stranger.client.delete(path).headers.get("Allow", "DELETE")
            methods = set(allowed.split(", ")) - {"GET", "HEAD"}
        for method in methods:
            for visitor, headers in ((stranger, {}), (ann, {}), (ann, foreign)):
                answer = visitor.client.generic(method, path, headers=headers)
                assert answer.status_code == 403, (method, route)
                assert "X-CSRFToken" in answer.text or "try that again" in answer.text, route


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.ids, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.ids.append(dict(attributes).get("id"))

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_on_every_page(values, ann, bob):
    paths = [filled(route, values) for route in all_routes() if not route.startswith("/api/")]
    paths.append(f"/games/{values['ghosted']}")
    for subject in ({"player": HOSTILE_NAME}, {"game": values["game_id"]}):
        paths += [f"{path}?{urlencode(subject)}" for path in ("/report", "/admin/case/")]
    showing = {HOSTILE_NAME: set(), HOSTILE_LEAGUE: set()}
    for visitor in (ann, bob):
        for path in paths:
            answer = visitor.get(path)
            assert answer.status_code < 500, path
            assert "default-src 'self'" in answer.headers["Content-Security-Policy"], path
            if answer.headers["Content-Type"].startswith(("text/csv", "text/calendar")):
                assert answer.headers["Content-Disposition"].startswith("attachment"), path
                continue
            if answer.headers["Content-Type"] == "image/jpeg":
                continue
            page = Page(answer.text)
            assert "pwn" not in page.ids, path
            for name, pages in showing.items():
                assert name not in answer.text, path
                if name in page.text:
                    pages.add(path.split("/")[1])
    assert showing[HOSTILE_NAME] >= {"leaderboards", "players", "results", "leagues", "admin"}
    assert showing[HOSTILE_LEAGUE] >= {"leagues", "invitations", "admin"}


class Faults(list):
    def __call__(self, what, send, *args, **kwargs):
        try:
            assert send(*args, **kwargs).status_code < 500
        except Exception as error:
            self.append(f"{what!a:.150}: {error!a:.100}")


def test_no_script_makes_markup_of_text():
    sinks = re.compile(r".*(?:(?:inner|outer)HTML \+?= |insertAdjacentHTML|setHTML|\.write\().*")
    scripts = (ROOT / "frontend" / "scripts").rglob("*.js")
    found = [line.strip() for script in scripts for line in sinks.findall(script.read_text())]
    # A constant.
    assert found == ["this.element.innerHTML = MARKUP;"]


def test_awkward_addresses_break_nothing(values, ann):
    attempt = Faults()
    for route in all_routes():
        blank = filled(route, dict.fromkeys(values, 0))
        send = ann.get if ann.get(blank).status_code != 405 else ann.post
        for name in PARAMETER.findall(route):
            for text in AWKWARD + FAR * (name in DATES):
                attempt((route, name, text), send, filled(route, values | {name: text}))
        if send == ann.get and not route.startswith("/api/"):
            for text in AWKWARD[:2]:
                query = dict.fromkeys(QUERIES, text)
                attempt((route, text), send, filled(route, values), **query)
    for path in ("/report", "/admin/case/", "/admin/players/", "/admin/decisions/"):
        for name in ("game", "player", "q", "o", "p", "action__exact", "is_staff__exact"):
            for text in AWKWARD[:2]:
                attempt((path, name, text), ann.get, path, **{name: text})
    assert not attempt, "\n".join(attempt)


def test_text_that_no_database_can_store_breaks_no_body(values, ann):
    schema, attempt = api.get_openapi_schema(), Faults()
    sound = FORM | {"player": HOSTILE_NAME, "action": "rename", "token": "spent"}
    for path, operations in schema["paths"].items():
        if body := operations.get("post", {}).get("requestBody"):
            shape = body["content"]["application/json"]["schema"]
            name = shape.get("allOf", [shape])[0]["$ref"].rpartition("/")[2]
            fields = schema["components"]["schemas"][name]["properties"]
            usual = {key: sound[key] for key in fields if key in sound and key != "difficulty"}
            address = path.format(**values)
            for field in (*fields, "\ud800"):
                for text in ("a\0b@example.com", "Seed: a\ud800b", ["\0", "\ud800"], 10**30):
                    sent = json.dumps(usual | {field: text})
                    attempt((path, field, text), ann.post, address, sent)
            for sent in ("[" * 100_000, b"\xff", "1" * 5000, "NaN", "[]", "null"):
                attempt((path, sent[:5]), ann.post, address, sent)
    assert not attempt, "\n".join(attempt)


def test_a_nul_breaks_no_form(values, ann):
    attempt = Faults()
    forms = [
        ("/play", {}, "rules difficulty seed record"),
        ("/play/deal", {}, "rules cards"),
        ("/ghost", {}, "rules"),
        ("/races/", {}, "rules minutes"),
        ("/leagues/", {}, "name"),
        (f"/leagues/{values['league_id']}/members", {}, "name"),
        (f"/report?game={values['game_id']}", {}, "reason"),
        (f"/admin/case/?game={values['game_id']}", {"action": "rename"}, "action note name"),
        ("/contact", {"kind": "odd", "text": "Why"}, "kind text game"),
        ("/account/", {"change": "name"}, "change name"),
        ("/account/", {"change": "email"}, "email password"),
        ("/account/signup", None, "name password email"),
        ("/account/login", None, "name password"),
        ("/account/reset", None, "email"),
    ]
    for path, more, fields in forms:
        for field in fields.split():
            visitor = Visitor() if more is None else ann
            attempt((path, field), submit, visitor, path, **FORM | (more or {}) | {field: "a\0b"})
    assert not attempt, "\n".join(attempt)


def test_only_the_embed_can_be_framed(values, ann):
    guards = {}
    for route in [*all_routes(), "/nowhere"]:
        headers = ann.get(filled(route, values)).headers
        policy = headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy, route
        ancestors = re.findall(r"frame-ancestors ([^;]*)", policy)
        guards[route] = (headers.get("X-Frame-Options"), *ancestors)
    assert guards.pop("/games/<str:game_id>/embed") == (None,)
    assert set(guards.values()) == {("DENY", "'none'")}
    # The pages that the service worker and the proxy answer with by themselves.
    assert "frame-ancestors 'none'" in ann.get("/worker.js").text
    proxy = (ROOT / "deploy/nginx.conf").read_text()
    assert proxy.count("X-Frame-Options DENY always") == proxy.count("default_type text/html")
