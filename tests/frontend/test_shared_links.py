"""Whatever is passed on names PUBLIC_URL, whichever address its maker browses on."""

import pytest

from friends.events import files
from tests.support.challenges import send

PUBLIC = "https://cards.example.org"


@pytest.fixture
def paths(ann, daily):
    ann.client.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    league = ann.post("/api/v1/leagues", {"name": "The Barn"}).json()["id"]
    key = ann.post(f"/api/v1/leagues/{league}/key/renew").json()["key"]
    event = ann.post("/api/v1/events", {"name": "Club night"}).json()["id"]
    challenge, game = send(ann)
    return {
        "event": f"/events/{event}",
        "room": f"/events/{event}/room",
        "league": f"/leagues/{league}",
        "members": f"/leagues/{league}/members",
        "race": f"/races/{ann.post('/api/v1/races').json()['id']}",
        "challenge": f"/challenges/{challenge}",
        "calendar": f"/events/{event}/calendar.ics",
        "result": f"/api/v1/results/{game}",
        "league feed": f"/api/v1/league-keys/{key}/feed",
        "feed": "/api/v1/leaderboards/feed",
    }


def test_every_link_has_the_public_address(ann, paths, settings):
    settings.PUBLIC_URL = PUBLIC
    for path in paths.values():
        text = ann.get(path).text
        assert ("cards.example.org" in text, "127.0.0.1" in text) == (True, False), path
        assert "data-local-links" not in text
    assert ann.get(f"{paths['event']}/qr.svg").content == files.qr_code(PUBLIC + paths["event"])
    renewed = ann.post(f"/api/v1{paths['league']}/key/renew").json()
    assert renewed["feed"].startswith(PUBLIC)


def test_a_page_says_so_if_its_link_opens_only_on_this_computer(ann, paths):
    for name in ("event", "room", "league", "members", "race", "challenge"):
        text = ann.get(paths[name]).text
        assert ("open only on this computer" in text, "qr.svg" in text) == (True, False), name
    assert ann.get(f"{paths['event']}/qr.svg").status_code == 404
