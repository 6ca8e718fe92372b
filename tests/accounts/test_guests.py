import copy

from accounts import guests
from accounts.models import Player
from tests.support.visitors import Visitor


def test_looking_makes_no_guest(ann, daily):
    for path in ("/", "/api/v1/daily", "/api/v1/leaderboards/daily/2027-01-06"):
        assert ann.get(path).status_code == 200
    assert ann.get("/api/v1/me").json() == {"player": None}
    assert "csrftoken" in ann.client.cookies
    assert not Player.objects.exists()


def test_first_play_makes_one_guest_and_keeps_the_csrf_token(ann):
    ann.get("/api/v1/me")
    token = ann.client.cookies["csrftoken"].value
    ann.start_practice(seed="1")
    ann.start_practice(seed="2")
    guest = Player.objects.get()
    assert ann.get("/api/v1/me").json() == {"player": {"name": guest.name, "guest": True}}
    assert not guest.has_usable_password()
    assert ann.client.cookies["csrftoken"].value == token


def before_first_play(visitor):
    visitor.get("/api/v1/me")
    twin = Visitor()
    twin.client.cookies = copy.deepcopy(visitor.client.cookies)
    return twin


def test_a_double_click_is_one_guest_and_one_attempt(ann, daily):
    second_click = before_first_play(ann)
    assert ann.start_daily() == second_click.start_daily()


def test_an_old_visit_cookie_is_no_login(ann, daily, clock):
    later = before_first_play(ann)
    ann.start_daily()
    clock.advance(minutes=1)
    later.start_daily()
    assert later.player != ann.player


def test_a_taken_name_is_drawn_again(db, monkeypatch):
    monkeypatch.setattr(guests, "guest_name", lambda digits: "Wren " + "1" * digits)
    assert [guests.new_guest().name for _ in range(2)] == ["Wren 11", "Wren 111"]


def test_a_login_lasts_a_year_from_the_last_visit(ann, clock):
    ann.start_practice(seed="1")
    for _ in range(3):
        clock.advance(days=300)
        assert ann.get("/api/v1/me").json()["player"]
    clock.advance(days=366)
    assert ann.get("/api/v1/me").json()["player"] is None
