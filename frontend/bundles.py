"""The files that frontend/build.js has written, by their paths under static/."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

STATIC = Path(__file__).with_name("static")


def with_imports(paths: Iterable[str], *, also_later: bool = False) -> list[str]:
    """These files and all that they import. `also_later` includes what `import()` loads."""
    found = list(dict.fromkeys(paths))
    for path in found:
        if needs := _imports().get(path):
            wanted = needs["now"] + (needs["later"] if also_later else [])
            found += [each for each in dict.fromkeys(wanted) if each not in found]
    return found


@cache
def _imports() -> dict[str, dict[str, list[str]]]:
    return dict(json.loads((STATIC / "bundles/imports.json").read_bytes()))
