import pytest
from django.utils import timezone

from core.refusals import Refusal
from games.challenges import actions
from tests.accounts.members import submit
from tests.games.challenges.test_challenges import back, code
from tests.support.challenges import send, take

pytestmark = pytest.mark.usefixtures("db", "clock", "known_deal")


def untaken(visitor):
    return [each["id"] for each in visitor.get("/api/v1/challenges/untaken").json()]


def withdraw(visitor, challenge):
    return visitor.post(f"/api/v1/challenges/{challenge}/withdraw")


def test_a_withdrawn_link_says_so_and_stays_dead(ann, bob):
    challenge, game = send(ann)
    link = f"/challenges/{challenge}"
    picture = bob.get(f"{link}/preview.jpg").content
    assert (untaken(ann), untaken(bob)) == ([challenge], [])
    assert all(f"{link}/withdraw" in ann.get(page).text for page in ("/leagues/", link))
    assert code(withdraw(bob, challenge)) == (403, "not_yours")
    assert submit(ann, f"{link}/withdraw").url == "/leagues/"
    assert withdraw(ann, challenge).json()["is_withdrawn"]
    assert untaken(ann) == []
    page = bob.get(link).text
    assert ("has withdrawn this challenge" in page, "beat" in page) == (True, False)
    assert bob.get(f"{link}/preview.jpg").content != picture
    assert submit(bob, link).status_code == 409
    assert code(bob.post(f"/api/v1{link}/game")) == (409, "withdrawn")
    again = ann.post(f"/api/v1/games/{game}/challenge").json()["id"]
    assert (untaken(ann), bob.get(link).status_code) == ([again], 404)


def test_of_a_take_and_a_withdrawal_the_first_wins(ann, bob):
    taken, withdrawn = (actions.find_challenge(send(ann)[0]) for _ in range(2))
    game = take(bob, taken.public_id, ["resign"])
    assert code(withdraw(ann, taken.public_id)) == (409, "taken")
    withdraw(ann, withdrawn.public_id)
    with pytest.raises(Refusal, match="withdrawn"):
        actions.take(bob.player, withdrawn, timezone.now())
    assert code(withdraw(bob, back(bob, game).json()["id"])) == (409, "is_rematch")
    assert untaken(ann) == untaken(bob) == []
