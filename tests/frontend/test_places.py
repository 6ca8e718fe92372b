"""The five places: which one a page marks, and the calendar's grid."""

import re

import pytest
from django.template.loader import render_to_string

from frontend.places import PLACES
from frontend.urls import urlpatterns


def marked(html):
    bar = re.search(r'<nav class="places".*?</nav>', html, re.DOTALL)[0]
    assert bar.count("<a ") == 5
    return re.findall(r'aria-current="(\w+)">.*?</svg>(\w+)', bar)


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
