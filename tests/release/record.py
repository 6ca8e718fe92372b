"""Record what this checkout promises: `python -m tests.release.record VERSION`."""

import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import django

from tests.release import settings, web
from tests.release.commands import commands
from tests.release.interface import interface
from tests.release.sockets import Tour
from tests.support.processes import MANAGE, ROOT, Port, Site
from tests.support.remote import Remote

FOLDER = Path(__file__).parent
# `Site` ends its command with `serve --port N`, and this adds a flag after that.
_WITH_METRICS = 'exec "$@" --metrics-port "$0"'


def survey():
    """Every surface of this checkout, by name."""
    found = {"settings": settings.settings(), "python": interface()}
    port = Port()
    command = ("sh", "-c", _WITH_METRICS, str(port.number), *MANAGE)
    with ThreadPoolExecutor() as beside, Site(command) as site:
        listed = beside.submit(commands)
        with Tour(site.deal_today().start()) as tour:
            found["api"] = web.api(Remote(site).get("/api/v1/openapi.json").json())
            found["refusals"], found["pages"] = web.refusals(site), web.pages(site)
            tour.use_everything()
            found["metrics"] = web.metrics(port.number)
            found["sockets"] = tour.stop_the_site()
    port.release()
    return found | {"commands": listed.result()}


def source():
    """All the product's Python, wherever it is kept."""
    packages = {path.parent for path in ROOT.glob("*/__init__.py")}
    packages -= {ROOT / "tests", ROOT / "benchmarks"}
    return "\n".join(path.read_text() for package in packages for path in package.rglob("*.py"))


def _write(path, surface):
    """An entry to a line."""
    lines = (
        f"{json.dumps(name)}: {json.dumps({k: v for k, v in entry.items() if v}, sort_keys=True)}"
        for name, entry in sorted(surface.items())
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(version):
    page = (ROOT / "docs/operators/settings.md").read_text()
    documented = re.findall(r"^\| `([A-Z_]+)` \|", page, re.M)
    if missing := set(documented) - set(settings.VALUES):
        sys.exit(f"First give tests/release/settings.py values for {', '.join(sorted(missing))}.")
    folder = FOLDER / version
    if folder.exists():
        sys.exit(f"{version} is recorded already, and a release never changes.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    surfaces = survey()
    folder.mkdir()
    for name, surface in surfaces.items():
        _write(folder / f"{name}.json", surface)
    codes = re.findall(r'(?:Refusal\(\s*\d+,|Fault\()\s*"(\w+)"', source())
    (folder / "codes.txt").write_text("".join(f"{code}\n" for code in sorted(set(codes))))


if __name__ == "__main__":
    main(*sys.argv[1:])
