"""A program written against any release keeps working."""

import json

import pytest

from tests.release.promises import broken
from tests.release.record import FOLDER, source, survey

RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/api.json"))
SURFACES = ["api", "commands", "metrics", "pages", "python", "refusals", "settings", "sockets"]
IN_THE_CHANGELOG = {"POST /api/v1/races: body.closed_tables has default true, and had false"}


@pytest.fixture(scope="module")
def today():
    return survey()


def promised(release, surface):
    entries = json.loads((FOLDER / release / f"{surface}.json").read_text())
    # A release may refuse more than its schema says, and to declare that later narrows nothing.
    undeclared = FOLDER / release / f"{surface}-undeclared.json"
    if undeclared.exists():
        for name, fields in json.loads(undeclared.read_text()).items():
            for path, words in fields.items():
                entries[name]["takes"][path] += f" {words}"
    return entries


def test_the_first_release_is_recorded():
    assert "0.1.0" in RELEASES


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("release", RELEASES)
def test_nothing_released_is_removed_or_narrowed(today, release, surface):
    faults = sorted(set(broken(promised(release, surface), today[surface])) - IN_THE_CHANGELOG)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("release", RELEASES)
def test_every_error_code_is_still_in_the_source(release):
    """The survey can't provoke them all."""
    text = source()
    codes = (FOLDER / release / "codes.txt").read_text().split()
    assert [code for code in codes if f'"{code}"' not in text] == []
