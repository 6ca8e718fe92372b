"""Who is offered hints, and who may open a review."""

from django.test import Client

from games.engine import State
from tests.frontend.results import finish, game_at, start, winner
from tests.frontend.test_page_source import cards_in
from tests.support.cases import SEED, WIN

HINT = 'data-do="hint"'


def practice(client):
    return game_at(client.post("/play", {"rules": "classic", "seed": SEED}))


def test_only_a_practice_games_owner_is_offered_hints(client, db):
    table = f"/games/{practice(client).public_id}"
    assert HINT in client.get(table).text
    assert HINT not in Client().get(table).text


def test_a_contested_deal_has_no_hints_even_in_practice(client, daily, clock):
    attempt = start(client)
    assert HINT not in client.get(f"/games/{attempt.public_id}").text
    finish(attempt, "resigned")
    table = client.post(f"/games/{attempt.public_id}/again").url
    assert HINT not in client.get(table).text
    clock.now = daily.contested_until
    assert HINT in client.get(table).text


def test_a_practice_games_review_opens_to_anyone_once_it_is_over(client, db):
    game = practice(client)
    table = f"/games/{game.public_id}"
    assert "data-summary" not in client.get(f"{table}/review").text
    finish(game, "resigned")
    for address in ("review", "replay"):
        assert "data-summary" in Client().get(f"{table}/{address}").text


def test_anothers_review_of_a_contested_deal_is_for_its_winners(client, daily, clock):
    review = f"/games/{winner(daily, 'Quick', 60_000).public_id}/review"
    loser = Client()
    finish(start(loser), "resigned")
    finish(start(client))
    assert client.get(review).status_code == 200
    for page in (loser.get(review, follow=True), Client().get(review, follow=True)):
        assert (page.resolver_match.url_name, cards_in(page)) == ("result", set())
    clock.now = daily.contested_until
    assert Client().get(review).status_code == 200


def test_a_resigned_attempts_review_holds_no_unturned_card(client, daily):
    page = client.get(f"/games/{finish(start(client), 'resigned').public_id}/review")
    hidden = State.start(daily.rule_set, daily.deal).position.hidden_cards()
    assert cards_in(page) == set(daily.deal) - set(hidden)
    assert SEED not in page.text


def test_a_record_that_was_already_won_shows_no_time(client, db):
    table = client.post("/play", {"record": f"Seed: {SEED}\nMoves: {' '.join(WIN)}"}).url
    for page in ("replay", "review"):
        assert "<p>Won · Classic" in client.get(f"{table}/{page}").text


def test_a_games_page_has_its_own_preview_and_offers_its_embed(client, db):
    game = finish(practice(client), "resigned").public_id
    page = client.get(f"/games/{game}/replay").text
    assert f"/games/{game}/preview.jpg" in page
    assert f"/games/{game}/preview.jpg" in Client().get(f"/games/{game}").text
    assert "application/json+oembed" in page
    assert 'data-code="&lt;iframe ' in page
