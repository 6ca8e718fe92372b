"""What the pages' HTML may and may not hold."""

import re
from pathlib import Path

import pytest
from django.test import Client
from django.utils.html import escape

from frontend.templatetags.pages import result_time
from games.engine import RULE_SETS, State
from tests.frontend.results import finish, game_at, start, winner
from tests.support.cases import SEED

MARKUP = "</script><img src=x>"


def cards_in(page):
    # Path data and random tokens can spell a card by chance.
    text = re.sub(r'<svg.*?</svg>|name="csrfmiddlewaretoken" value="\w+"', "", page.text)
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", text))


def test_no_page_holds_a_card_or_the_seed_during_an_attempt(client, daily):
    won = winner(daily, "Quick", 60_000).public_id
    own = start(client).public_id
    pages = {
        "/": 200,
        "/leaderboards/": 200,
        f"/games/{own}": 200,
        f"/games/{own}/replay": 403,
        f"/games/{won}": 403,
        f"/games/{won}/replay": 302,
        f"/results/{won}": 200,
        f"/api/v1/results/{won}": 200,
    }
    for address, status in pages.items():
        page = client.get(address)
        assert (page.status_code, cards_in(page)) == (status, set()), address
        assert SEED not in page.text
        assert SEED not in Client().get(address).text
    assert client.post(f"/games/{won}/again").status_code == 403


def test_resigning_shows_no_card_that_was_never_turned(client, daily):
    attempt = finish(start(client), "resigned")
    hidden = State.start(daily.rule_set, daily.deal).position.hidden_cards()
    page = client.get(f"/games/{attempt.public_id}/replay")
    assert cards_in(page) == set(daily.deal) - set(hidden)
    assert SEED not in page.text
    assert "/record" not in page.text


def test_the_seed_is_secret_from_a_winner_while_the_deal_is_contested(client, daily, clock):
    table = f"/games/{finish(start(client)).public_id}"
    assert SEED not in client.get(table).text + client.get(f"{table}/replay").text
    clock.now = daily.contested_until
    assert SEED in client.get(table).text


def test_names_and_seeds_stay_text(client, daily):
    won = winner(daily, MARKUP, 60_000).public_id
    finish(start(client))
    seeded = game_at(client.post("/play", {"rules": "open", "seed": MARKUP})).public_id
    games = [f"/games/{won}", f"/games/{won}/replay", f"/results/{won}", f"/games/{seeded}"]
    for address in ["/", "/leaderboards/", "/leaderboards/standings/all", *games]:
        page = client.get(address).text
        assert escape(MARKUP) in page, address
        assert "<img" not in page, address


def test_only_the_owner_gets_the_controls(client, db):
    table = client.post("/play", {"rules": "classic"}).url
    assert 'data-do="resign"' in client.get(table).text
    assert 'data-do="resign"' not in Client().get(table).text


def test_a_tables_page_preloads_its_chunks(client, db):
    page = client.get(client.post("/play", {"rules": "classic"}).url).text
    assert re.search(r'rel="modulepreload" href="[^"]+/bundles/chunks/[^"]+\.js"', page)


def test_the_rules_cover_every_rule_set(client, db):
    page = client.get("/rules").text
    for rules in RULE_SETS.values():
        assert f"<h3>{rules.title}</h3>" in page


@pytest.mark.parametrize("address", ["/nowhere", "/games/none", "/games/%00/replay"])
def test_a_missing_page_leads_back_to_the_game(client, db, address):
    page = client.get(address)
    assert page.status_code == 404
    assert "Go to the daily" in page.text


@pytest.mark.parametrize(
    ("ms", "text"), [(0, "0:00.000"), (9501, "0:09.501"), (3_787_050, "1:03:07.050")]
)
def test_a_time_has_every_digit_that_decides_a_rank(ms, text):
    assert result_time(ms) == text


def test_every_page_that_stands_alone_loads_the_sites_theme():
    frontend = Path(__file__).parents[2] / "frontend"
    pages = [path.read_text() for path in frontend.glob("templates/**/*.html")]
    alone = [page for page in pages if 'extends "site/base.html"' in page]
    assert alone
    for page in alone:
        name = re.search(r'stylesheet "(.*?)"', page)[1]
        assert "--felt-edge:" in (frontend / f"static/bundles/{name}.css").read_text(), name
