"""`today` stands for a date in every address that takes one."""

import re

import pytest

from tests.friends.test_leagues import act, start
from tests.security.routes import PARAMETER, all_routes, filled, socket_routes
from tests.support.results import day

DATE = "2027-01-06"


def dated(routes):
    return [route for route in routes if {"day", "date"} & set(PARAMETER.findall(route))]


def both(route, values):
    return [filled(route, values | {"day": x, "date": x}) for x in (DATE, "today")]


@pytest.fixture
def values(ann, daily):
    day(-1)
    ann.win_daily()
    league = start(ann).json()
    return {"league_id": league["id"], "key": act(ann, league, "key/renew").json()["key"]}


def test_on_every_page_and_route(ann, values):
    routes = dated(all_routes())
    assert len(routes) >= 13
    for route in routes:
        paths = both(route, values)
        send = ann.post if ann.get(paths[0]).status_code == 405 else ann.get
        by_date, by_word = (send(path) for path in paths)
        assert by_word.status_code == by_date.status_code < 400, route
        if send == ann.post:
            assert str(ann.player.games.latest("pk").daily.date) == DATE, route
        elif route.startswith("/api/"):
            assert by_word.getvalue() == by_date.getvalue(), route
        else:
            assert re.search(rf'data-socket="[^"]+/{DATE}"', by_word.text), route


async def test_on_every_socket(dial, ann, values):
    routes = dated(socket_routes())
    assert len(routes) >= 2
    for route in routes:
        by_date, by_word = [await dial(path, ann) for path in both(route, values)]
        assert by_word.first == by_date.first, route
        assert by_word.first["type"] == "leaderboard"
