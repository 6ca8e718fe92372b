import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.processes import ROOT


def pins(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    return {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}


def test_the_pins_meet_what_the_project_declares():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    run, dev = pins("run.txt"), pins("dev.txt")
    assert run.items() <= dev.items()
    for pinned, declared in [
        (run, project["dependencies"]),
        (dev, project["optional-dependencies"]["dev"]),
    ]:
        for wanted in map(Requirement, declared):
            assert pinned[wanted.name] in wanted.specifier, "run `make lock`"


@pytest.mark.parametrize(
    "lock", ["requirements/run.txt", "requirements/dev.txt", "package-lock.json"]
)
def test_a_lock_holds_no_address(lock):
    assert "://" not in (ROOT / lock).read_text()
