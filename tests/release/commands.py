"""The commands' surface. One process runs manage.py for all of them, to save the starts."""

import argparse
import io
import json
import re
import runpy
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from django.core.management import BaseCommand

from tests.release.promises import fields_seen, word
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN
from tests.support.processes import PATIENCE, ROOT, clean_environment


def commands():
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [sys.executable, "-m", __name__, folder],
            env=clean_environment(DATA_DIR=folder),
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def _manage(*arguments):
    """The exit status, and what was printed."""
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    sys.argv = ["manage.py", *map(str, arguments)]
    with redirect_stdout(output):
        try:
            runpy.run_path(str(ROOT / "manage.py"), run_name="__main__")
        except SystemExit as end:
            status = end.code
    output.seek(0)
    return status, output.read()


def _arguments(name):
    with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
        _manage(name, "--help")
    djangos = BaseCommand().create_parser("", "")._option_string_actions
    takes, place = {}, 0
    for action in print_help.call_args.args[0]._actions:
        words = [f"={word(choice)}" for choice in action.choices or ()]
        words.append(f"values:{'1' if action.nargs is None else action.nargs}")
        if not action.required:
            words.append("optional")
        if action.default:
            words.append(f"default:{word(str(action.default))}")
        place += not action.option_strings
        for flag in set(action.option_strings or [f"argument {place}"]) - set(djangos):
            takes[flag] = " ".join(sorted(words))
    return takes


def _survey(folder):
    names = re.findall(r"^ +farmers-wife ([\w-]+)", _manage("--help")[1], re.MULTILINE)
    found = {name: {"takes": _arguments(name)} for name in names}
    found["--version"] = {"has": [f"exits with {_manage('--version')[0]}"]}
    winnable, lost = folder / "winnable.txt", folder / "lost.txt"
    winnable.write_text(f"Seed: {SEED}\nMoves: {' '.join(WIN[:-2])}")
    lost.write_text(f"Seed: {LOSS_SEED}\nMoves: {' '.join(LOSS)}")
    for name in ("solve", "review", "odds"):
        status, lines = _manage(name, "--json", winnable, lost)
        failure, _ = _manage(name, folder / "missing.txt")
        found[name]["gives"] = fields_seen([json.loads(line) for line in lines.splitlines()])
        found[name]["has"] = [f"exits with {status}", f"no such file: exits with {failure}"]
    return found


if __name__ == "__main__":
    print(json.dumps(_survey(Path(sys.argv[1]))))
