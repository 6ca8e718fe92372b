import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from accounts.models import Player
from core.refusals import Refusal
from frontend.forms import play
from games.engine import MAX_RECORD_BYTES, RULE_SETS, Record, deal_of
from tests.frontend.results import finish, game_at
from tests.support.cases import SEED, WIN

pytestmark = pytest.mark.django_db

RECORD = f"Seed: {SEED}\nMoves: {' '.join(WIN[:3])}"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_seed_gives_its_deal_in_any_rule_set(client, rules):
    game = game_at(client.post("/play", {"rules": rules, "seed": " Tea time "}))
    assert (game.rules, game.deal, game.ranked) == (rules, deal_of("Tea time"), False)


def test_no_seed_gives_a_new_deal_each_time(client):
    first, second = (game_at(client.post("/play", {"rules": "classic"})) for _ in range(2))
    assert first.deal != second.deal


@pytest.mark.parametrize(
    ("form", "difficulty"),
    [({}, "winnable"), ({"difficulty": "hard"}, "hard"), ({"difficulty": "any"}, "any")],
)
def test_the_deal_is_of_the_chosen_difficulty(client, monkeypatch, form, difficulty):
    monkeypatch.setattr(play, "random_record", Record.seeded)
    assert game_at(client.post("/play", {"rules": "open"} | form)).seed == difficulty


def test_a_busy_solver_is_explained_and_the_choices_are_kept(client, monkeypatch):
    def busy(rules, difficulty):
        raise Refusal(503, "busy", "The solver is busy.")

    monkeypatch.setattr(play, "random_record", busy)
    page = client.post("/play", {"rules": "open", "difficulty": "hard"})
    assert page.status_code == 503
    for text in ("The solver is busy.", 'value="open" checked', 'value="hard" checked'):
        assert text in page.text


def test_a_record_is_pasted_or_uploaded(client):
    upload = SimpleUploadedFile("game.txt", RECORD.encode("utf-16"))
    for form in ({"record": RECORD}, {"record": "", "file": upload}):
        assert game_at(client.post("/play", form)).record().moves == tuple(WIN[:3])


@pytest.mark.parametrize(
    ("form", "field", "cause"),
    [
        ({"rules": "spider", "seed": "kept"}, "rules", "Choose a rule set"),
        ({"rules": "open", "seed": "x" * 1001}, "seed", "at most 1,000"),
        ({"rules": "open", "difficulty": "x", "seed": "kept"}, "difficulty", "Choose a difficulty"),
        ({"record": " "}, "record", "Paste a record"),
        ({"record": "\n\nSeed: 1\nMoves: <b>"}, "record", "Line 4"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_kept(client, form, field, cause):
    page = client.post("/play", form)
    assert page.status_code == 400
    assert cause in page.text.split(f'id="id_{field}_error"')[1].split("</p>")[0]
    assert escape(form.get("seed") or form["record"]) in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"#" * (MAX_RECORD_BYTES + 1), "at most"), (b"hello", "needs a")],
    ids=["empty", "huge", "no record"],
)
def test_a_bad_file_is_explained(client, content, cause):
    page = client.post("/play", {"record": "", "file": SimpleUploadedFile("game.txt", content)})
    assert page.status_code == 400
    assert cause in page.text.split('id="id_file_error"')[1].split("</p>")[0]


def test_only_unfinished_games_are_listed(client):
    going, over = (game_at(client.post("/play", {"rules": "open"})) for _ in range(2))
    finish(over, "resigned")
    page = client.get("/play").text
    assert going.public_id in page
    assert over.public_id not in page


def test_a_link_can_choose_the_rule_set(client):
    assert 'value="open" checked' in client.get("/play?rules=open").text


def test_deals_are_winnable_unless_a_link_chooses_otherwise(client):
    assert 'value="winnable" checked' in client.get("/play").text
    assert 'value="easy" checked' in client.get("/play?difficulty=easy").text


def test_a_deal_can_be_played_again(client):
    first = game_at(client.post("/play", {"rules": "open"}))
    again = game_at(client.post(f"/games/{first.public_id}/again"))
    assert again != first
    assert (again.rules, again.deal) == (first.rules, first.deal)


def test_the_last_choice_is_kept_for_the_next_deal(client, monkeypatch):
    monkeypatch.setattr(play, "random_record", Record.seeded)
    client.post("/play", {"rules": "open", "difficulty": "hard"})
    client.post("/play", {"record": RECORD})
    page = client.get("/play").text
    assert 'value="open" checked' in page
    assert 'value="hard" checked' in page
    assert 'value="classic" checked' in client.get("/play?rules=classic").text
    assert game_at(client.post("/play", {"rules": "open"})).seed == "hard"


def test_an_entered_deal_can_ask_for_its_verdict(client):
    form = {"rules": "classic", "cards": " ".join(deal_of("1"))}
    assert client.post("/play/deal", form | {"solve": ""}).url.endswith("?solve")
    assert "?" not in client.post("/play/deal", form).url
