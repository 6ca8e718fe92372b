"""Making, using and ending tokens over HTTP."""

import io
import logging
import re
import zipfile
from unittest.mock import patch

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import OperationalError

from accounts import bearers, resets, tokens
from accounts.models import Player, Token
from config.api import api
from config.server.logs import Lines
from config.upkeep import backups
from core import limits
from tests.accounts.members import OTHER_PASSWORD, PASSWORD, refusal, send, sign_up, submit
from tests.support.tokens import Program, make_token
from tests.support.visitors import Visitor

TOKENS = "/api/v1/account/tokens"
WANTED = {"name": "Bot", "scopes": ["read"]}


@pytest.fixture
def bot(ann):
    return Program.of(sign_up(ann))


def test_a_token_is_shown_once_and_needs_and_sets_no_cookie(ann, bot, clock):
    [listed] = ann.get(TOKENS).json()
    assert (listed["scopes"], listed["last_used_at"]) == (["read", "play"], None)
    answers = [bot.get("me"), bot.post("games", {"seed": "case-0"})]
    assert answers[0].json() == {"player": {"name": "Ann", "guest": False}}
    assert [(each.status_code, each.cookies) for each in answers] == [(200, {})] * 2
    assert Player.objects.get().games.count() == 1
    for seconds, noted in ((59, "12:00:00"), (1, "12:01:00")):
        clock.advance(seconds=seconds)
        bot.get("me")
        assert noted in ann.get(TOKENS).json()[0]["last_used_at"]
    assert bot.secret not in ann.get(TOKENS).text + ann.get("/account/").text


def test_no_backup_export_or_log_holds_a_secret(transactional_db, ann, bot):
    backup = "".join(backups.lines())
    assert bearers.digest_of(bot.secret) in backup
    archive = zipfile.ZipFile(io.BytesIO(b"".join(ann.get("/api/v1/account/export"))))
    exported = archive.read("tokens.json").decode()
    assert bot.id in exported
    assert bearers.digest_of(bot.secret) not in exported
    record = logging.makeLogRecord({"msg": f"Bearer {bot.secret}"})
    logged = Lines(as_json=False, key="", urls=[]).format(record)
    assert bot.secret[3:] not in backup + exported + logged


def test_only_a_member_has_tokens_and_only_their_own(ann, bob, bot):
    def tries(visitor):
        answers = visitor.get(TOKENS), visitor.post(TOKENS, WANTED)
        return {refusal(each) for each in (*answers, visitor.post(f"{TOKENS}/{bot.id}/revoke"))}

    def pages(visitor):
        revoking = submit(visitor, f"/account/tokens/{bot.id}/revoke")
        making = submit(visitor, "/account/tokens", name="Bot")
        return {each.status_code for each in (visitor.get("/account/tokens"), making, revoking)}

    assert (tries(bob), pages(bob)) == ({(401, "logged_out")}, {401})
    bob.start_practice(seed="case-0")
    assert (tries(bob), pages(bob)) == ({(403, "members_only")}, {403})
    assert sign_up(bob, "Bob").get(TOKENS).json() == []
    assert refusal(bob.post(f"{TOKENS}/{bot.id}/revoke")) == (404, "not_found")
    assert submit(bob, f"/account/tokens/{bot.id}/revoke").status_code == 404
    assert bot.get("me").status_code == 200


def test_names_scopes_and_numbers_are_bounded(ann, bot):
    for name in (" ", "x" * 61, "a\0b"):
        assert refusal(ann.post(TOKENS, WANTED | {"name": name})) == (422, "bad_name")
    for wanted in ([], ["admin"], "read"):
        assert refusal(ann.post(TOKENS, WANTED | {"scopes": wanted})) == (422, "bad_request")
    for _ in range(tokens.MAX_TOKENS - 1):
        make_token(ann, "read")
    assert refusal(ann.post(TOKENS, WANTED)) == (409, "too_many_tokens")


def test_each_route_has_a_rate(ann, bot, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "token", "1/hour")
    monkeypatch.setitem(limits.RATES, "token_upkeep", "1/hour")
    ann.post(TOKENS, WANTED), ann.get(TOKENS)
    answers = ann.post(TOKENS, WANTED), ann.get(TOKENS), ann.post(f"{TOKENS}/{bot.id}/revoke")
    assert {each.status_code for each in (*answers, ann.get("/account/tokens"))} == {429}


def test_a_bearer_never_falls_back_to_a_cookie(ann, bot):
    for header in ("Bearer", "bearer fw_0", f"Bearer {bot.secret}0", "Bearer \xe9"):
        answer = ann.client.get("/api/v1/me", headers={"Authorization": header})
        assert (refusal(answer), answer.cookies) == ((401, "bad_token"), {})
    for header, player in (("Bearer league_x", None), ("Basic eDp5", "Ann")):
        answer = ann.client.get("/api/v1/me", headers={"Authorization": header})
        assert (answer.json()["player"] or {}).get("name") == player
    assert refusal(Program("league_x").post("games")) == (403, "csrf")
    assert Player.objects.count() == 1
    assert bot.client.get("/account/tokens").status_code == 401


def test_an_outage_is_not_blamed_on_the_token(bot):
    with patch.object(bearers, "find", side_effect=OperationalError):
        assert refusal(bot.get("me")) == (503, "unavailable")


def test_a_token_gets_only_the_routes_of_its_scope(ann, bot):
    Player.objects.update(is_staff=True)
    reader, schema = Program.of(ann, "read"), api.get_openapi_schema()
    assert schema["components"]["securitySchemes"]["Token"]["scheme"] == "bearer"
    closed = set()
    for route, operations in schema["paths"].items():
        path = re.sub(r"\{\w+\}", "1", route).removeprefix("/api/v1/")
        for method, operation in operations.items():
            named = [each["Token"] for each in operation["security"] if "Token" in each]
            if method != "get":
                assert refusal(reader.post(path)) == (403, "out_of_scope"), route
            if not named:
                assert refusal(getattr(bot, method)(path)) == (403, "out_of_scope"), route
            if re.match("account|moderation|reports", path):
                closed.add(not named)
    assert closed == {True}
    assert reader.get("leagues").status_code == 200
    assert api.scope_for("POST", "/api/v1/games/{id}/new-thing") is None
    assert api.scope_for("GET", "/api/v1/new-thing") is None


def test_no_token_holds_an_event_for_a_league(ann, bot):
    league = ann.post("/api/v1/leagues", {"name": "Mice"}).json()["id"]
    assert refusal(bot.post("events", {"name": "Night", "league": league})) == (403, "out_of_scope")
    assert bot.post("events", {"name": "Night"}).status_code == 200
    held = ann.post("/api/v1/events", {"name": "Night", "league": league}).json()["id"]
    assert refusal(bot.post(f"events/{held}/edit", {"league": None})) == (403, "out_of_scope")


def by_an_operator(ann, bot):
    with patch("getpass.getpass", return_value=OTHER_PASSWORD):
        call_command("changepassword", "Ann", stdout=io.StringIO())


ENDINGS = {
    "revoked": lambda ann, bot: ann.post(f"{TOKENS}/{bot.id}/revoke"),
    "changed": lambda ann, _: send(ann, "password", password=PASSWORD, new_password=OTHER_PASSWORD),
    "reset": lambda ann, _: send(
        Visitor(), "reset/finish", token=resets.token_for(ann.player), new_password=OTHER_PASSWORD
    ),
    "set": by_an_operator,
    "deleted": lambda ann, _: send(ann, "delete", password=PASSWORD),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_token_ends(ann, bot, ending):
    ENDINGS[ending](ann, bot)
    assert (refusal(bot.get("me")), Token.objects.count()) == ((401, "bad_token"), 0)


def test_it_outlives_a_log_out_a_new_hash_and_a_ban(ann, bot, settings):
    send(ann, "logout")
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        "django.contrib.auth.hashers.MD5PasswordHasher",
    ]
    Player.objects.update(password=make_password(PASSWORD, hasher="md5"), is_active=False)
    assert Player.objects.get().check_password(PASSWORD)
    assert Player.objects.get().password.startswith("scrypt")
    assert refusal(bot.get("me")) == (401, "bad_token")
    Player.objects.update(is_active=True)
    assert bot.get("me").status_code == 200


def test_the_account_page_makes_lists_and_revokes(ann):
    made = submit(sign_up(ann), "/account/tokens", name="<b>Poster")
    assert "no-store" in made.headers["Cache-Control"]
    program = Program(re.search(r"fw_\w+", made.text)[0])
    assert program.get("me").status_code == 200
    assert refusal(program.post("games")) == (403, "out_of_scope")
    page = ann.get("/account/").text
    assert "&lt;b&gt;Poster" in page
    assert submit(ann, "/account/tokens", name=" ").status_code == 422
    assert submit(ann, re.search(r"/account/tokens/\w+/revoke", page)[0]).status_code == 302
    assert program.get("me").status_code == 401


def test_a_damaged_token_is_a_fault(bot):
    assert list(tokens.faults()) == []
    Player.objects.update(is_guest=True)
    Token.objects.update(digest="fw_0")
    assert len(list(tokens.faults())) == 2


def test_without_a_public_url_another_origin_reads_only_with_a_token_or_a_key(ann, bot):
    league = ann.post("/api/v1/leagues", {"name": "The Barn"}).json()["id"]
    key = ann.post(f"/api/v1/leagues/{league}/key/renew").json()["key"]
    wanted = {"Access-Control-Request-Method": "GET"}
    with_token = wanted | {"Access-Control-Request-Headers": "authorization"}
    for answer in (
        bot.get("me"),
        ann.get(f"/api/v1/league-keys/{key}/feed"),
        ann.client.options("/api/v1/me", headers=with_token),
    ):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
    for answer in (
        ann.get("/api/v1/live"),
        ann.get(f"/api/v1/league-keys/{key[:-1]}"),
        Program("bad").get("live"),
        Program("league_bad").get("live"),
        ann.client.options("/api/v1/me", headers=wanted),
    ):
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_any_origin_may_read_a_public_site_but_never_with_credentials(ann, bot, settings):
    settings.PUBLIC_URL = "http://cards.example.org"
    origin = {"Origin": "https://elsewhere.example"}

    def preflight(method):
        wanted = {"Access-Control-Request-Method": method}
        return ann.client.options("/api/v1/games", headers=origin | wanted)

    reads = ann.client.get("/api/v1/me", headers=origin), Program("bad").get("me"), preflight("GET")
    for answer in reads:
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in answer.headers
    assert "Authorization" in reads[-1].headers["Access-Control-Allow-Headers"]
    for answer in (preflight("POST"), bot.post("games", {"seed": "a"}), ann.get("/account/")):
        assert "Access-Control-Allow-Origin" not in answer.headers
