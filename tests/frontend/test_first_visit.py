"""Who is offered the lesson, and what a device needs to install the site."""

import json
import struct

from frontend.bundles import STATIC
from tests.frontend.results import finish, start

OFFER = "Learn in a minute"


def test_the_lesson_is_offered_only_before_a_first_ranked_start(client, daily, clock):
    assert OFFER in client.get("/").text
    client.post("/play", {"rules": "open", "seed": "1"})
    assert OFFER in client.get("/").text
    attempt = start(client)
    assert OFFER not in client.get("/").text
    finish(attempt)
    clock.now = daily.contested_until
    assert OFFER not in client.get("/").text


def test_the_lesson_leads_back_to_a_running_clock(client, daily):
    attempt = start(client)
    assert attempt.public_id in client.get("/learn").text
    finish(attempt)
    assert attempt.public_id not in client.get("/learn").text


def test_the_manifests_icons_are_of_the_sizes_that_it_names():
    icons = json.loads((STATIC / "manifest.json").read_text(encoding="utf-8"))["icons"]
    for icon in icons:
        content = (STATIC / icon["src"]).read_bytes()
        if icon["type"] == "image/png":
            assert "{}x{}".format(*struct.unpack(">II", content[16:24])) == icon["sizes"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
