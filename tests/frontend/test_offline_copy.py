"""What the service worker keeps."""

import json
import re

import pytest
from django.templatetags.static import static
from django.test import Client

from frontend.bundles import STATIC
from frontend.offline_copy import worker_script
from tests.accounts.members import sign_up


@pytest.fixture(autouse=True)
def _fresh_script():
    """Another test may have cached the script under other settings, and so another fingerprint."""
    worker_script.cache_clear()


def copy_in(script):
    return json.loads(re.search("const COPY = (.*);\n", script.text)[1])


def test_the_copy_is_the_same_for_everyone_and_holds_no_token(ann, db):
    sign_up(ann)
    script = ann.get("/worker.js")
    assert script.text == Client().get("/worker.js").text
    assert not script.cookies
    for path, page in copy_in(script)["pages"].items():
        assert ann.get(path).text == page
        assert "csrfmiddlewaretoken" not in page
        assert "Ann" not in page
    spares = copy_in(script)["spares"]
    assert {"/rules", "/rules/scorpion", "/learn"} <= spares.keys()
    assert not re.search('csrfmiddlewaretoken|method="post"|Ann', "".join(spares.values()))


def test_the_copy_has_what_its_pages_load_late_and_not_the_probe(client):
    files = [file.removeprefix(static("")) for file in copy_in(client.get("/worker.js"))["files"]]
    assert all(
        any(name in file for file in files) for name in ("ghost-offers", "send-waiting-moves")
    )
    assert "manifest.json" not in files
    assert [file for file in files if not (STATIC / file).is_file()] == []


def test_a_browser_may_keep_the_worker_only_under_its_own_release(client):
    assert client.get("/worker.js", {"release": static("")})["Cache-Control"] == "max-age=86400"
    assert client.get("/worker.js", {"release": "another"})["Cache-Control"] == "max-age=0"
