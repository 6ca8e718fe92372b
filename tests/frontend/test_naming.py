"""Whoever founds a league or hosts a race or an event is asked for a name."""

import pytest

from accounts.models import Player
from tests.accounts.members import submit

pytestmark = pytest.mark.usefixtures("db", "clock", "known_deal")

FORMS = {
    "/leagues/": {"name": "The Barn"},
    "/races/": {"rules": "classic", "minutes": 5},
    "/events/new": {
        "name": "Club night",
        "rules": "classic",
        "minutes": 5,
        "rounds": 2,
        "difficulty": "winnable",
        "time_zone": "UTC",
    },
}


@pytest.mark.parametrize("path", FORMS)
def test_a_host_is_asked_for_a_name_once(path, ann):
    assert 'name="your_name"' in ann.get(path).text
    refused = submit(ann, path, **FORMS[path], your_name="…")
    assert refused.status_code in (400, 422)
    assert (refused.text.count('role="alert"'), 'id="your-name-error"' in refused.text) == (1, True)
    assert not Player.objects.exists()
    assert submit(ann, path, **FORMS[path], your_name="Hattie").status_code == 302
    assert Player.objects.get().name == "Hattie"
    assert 'name="your_name"' not in ann.get(path).text
