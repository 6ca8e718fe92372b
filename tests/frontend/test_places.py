"""The five places: which one a page marks, the calendar's grid, and the replays on Watch."""

import re
from datetime import timedelta

import pytest
from django.template.loader import render_to_string

from accounts.guests import new_guest
from frontend.places import PLACES
from frontend.urls import urlpatterns
from games.engine import RULE_SETS
from games.models import Game
from leaderboards import settling, showcase
from tests.frontend.results import finish, start
from tests.frontend.test_page_source import cards_in
from tests.support.results import add_sprint, add_win, day


def marked(html):
    bar = re.search(r'<nav class="places".*?</nav>', html, re.DOTALL)[0]
    assert bar.count("<a ") == 5
    return re.findall(r'aria-current="(\w+)">.*?</svg>(\w+)', bar)


def replays_on(page):
    return re.findall(r'href="/games/(\w+)/replay"', page.text)


def add_leader(best_ms, **columns):
    """Returns the best of a new player's five sprints."""
    player = new_guest()
    best, *_ = [add_sprint(player, best_ms + slower, **columns) for slower in range(5)]
    return best


@pytest.mark.parametrize(
    ("address", "marks"),
    [
        ("/", [("page", "Today")]),
        ("/play", [("page", "Play")]),
        ("/sprint", [("true", "Play")]),
        ("/races/", [("true", "Friends")]),
        ("/live", [("page", "Watch")]),
        ("/leaderboards/standings/week", [("true", "Boards")]),
        ("/calendar/", [("true", "Boards")]),
        ("/leagues/", [("page", "Friends")]),
        ("/rules", []),
        ("/nowhere", []),
    ],
)
def test_a_page_marks_its_place(client, daily, address, marks):
    assert marked(client.get(address).text) == marks


def test_a_leagues_pages_are_under_friends(client, daily):
    league = client.post("/leagues/", {"name": "Kitchen"}).url
    for page in ("", "/ladder", "/members", f"/daily/{daily.date}"):
        html = client.get(league + page).text
        assert marked(html) == [("true", "Friends")]
        assert "Invite and manage" in html


def test_places_name_real_pages_once_each():
    names = [name for place in PLACES for name in (place.home, *place.pages)]
    assert len(names) == len(set(names))
    assert set(names) <= {pattern.name for pattern in urlpatterns}


def test_the_frame_needs_no_request():
    assert marked(render_to_string("site/page.html")) == []


def test_the_calendar_puts_each_day_under_its_weekday(client, daily):
    html = client.get("/calendar/2027-02").text + client.get("/calendar/2027-01").text
    rows = [re.findall(r"<td>(\d*)</td>", row) for row in html.split("<tr>")]
    weeks = [row for row in rows if row]
    assert [len(week) for week in weeks] == [7] * 9
    assert weeks[0] == ["1", "2", "3", "4", "5", "6", "7"]
    assert weeks[4] == ["", "", "", "", "1", "2", "3"]


def test_watch_offers_a_dailys_fastest_win_only_to_those_who_know_the_deal(client, daily, clock):
    add_win(daily, 70_000)
    add_win(daily, 1_000, bar=Game.Bar.HELD)
    fastest = add_win(daily, 60_000).public_id
    page = client.get("/live")
    assert (replays_on(page), cards_in(page)) == ([], set())

    finish(start(client))
    assert replays_on(client.get("/live")) == [fastest]

    client.cookies.clear()
    clock.now = daily.closes_at
    page = client.get("/live")
    assert (replays_on(page), cards_in(page)) == ([], set())
    clock.now = daily.contested_until
    assert replays_on(client.get("/live")) == [fastest]


def test_watch_offers_the_best_won_sprints_of_the_ladders_leaders(client, daily, clock):
    third, first, second = (add_leader(ms) for ms in (90_000, 70_000, 80_000))
    add_leader(5_000, rules="open", outcome="resigned")
    settling.catch_up(clock.now)
    assert replays_on(client.get("/live")) == [first.public_id, second.public_id]
    assert client.get(f"/games/{first.public_id}/replay").status_code == 200
    first.player.delete()
    assert replays_on(client.get("/live")) == [second.public_id, third.public_id]


def test_the_replays_cost_the_same_however_many_there_are(db, clock, django_assert_num_queries):
    for days in (range(-2, 0), range(-12, -2)):
        for offset in days:
            add_win(day(offset), 60_000)
            add_leader(60_000)
        settling.catch_up(clock.now)
        with django_assert_num_queries(3 + len(RULE_SETS)):
            found = showcase.showcase(None, clock.now + timedelta(hours=1))
    assert (len(found.dailies), len(found.sprints)) == (showcase.DAYS, showcase.LEADERS)
