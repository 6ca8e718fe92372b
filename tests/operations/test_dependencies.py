import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.support.processes import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUN = [Requirement(line) for line in PYPROJECT["project"]["dependencies"]]
DEV = [Requirement(line) for line in PYPROJECT["project"]["optional-dependencies"]["dev"]]
PRODUCT = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def pins(name):
    lines = (ROOT / "requirements" / name).read_text().splitlines()
    return {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}


def test_the_pins_meet_what_the_project_declares():
    run, dev = pins("run.txt"), pins("dev.txt")
    assert run.items() <= dev.items()
    for pinned, declared in [(run, RUN), (dev, DEV)]:
        for wanted in declared:
            assert pinned[wanted.name] in wanted.specifier, "run `make lock`"


def test_the_lowest_lock_holds_each_lower_bound_itself():
    lowest = pins("lowest.txt")
    bounds = {
        wanted.name: [Version(it.version) for it in wanted.specifier if it.operator != "<"]
        for wanted in RUN
    }
    assert bounds == {name: [Version(lowest[name])] for name in bounds}


def imported_by(folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "declared"), [(PRODUCT, RUN), (["benchmarks", "tests"], RUN + DEV)]
)
def test_every_library_that_we_import_is_declared(folders, declared):
    names = {wanted.name for wanted in declared}
    provided = {
        module
        for module, packages in packages_distributions().items()
        if names.intersection(map(canonicalize_name, packages))
    }
    assert set(imported_by(folders)) - {*sys.stdlib_module_names, *PRODUCT, *folders} <= provided


@pytest.mark.parametrize(
    "lock",
    [*sorted(ROOT.glob("requirements/*")), ROOT / "package-lock.json"],
    ids=lambda it: it.name,
)
def test_a_lock_holds_no_address(lock):
    assert "://" not in lock.read_text()
