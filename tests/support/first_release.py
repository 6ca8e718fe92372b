"""Release 0.1.0, from this repository's history, on today's interpreter and libraries."""

import shutil
import subprocess
import sys

import pytest

from tests.support.processes import MANAGE, PATIENCE, ROOT, Site, clean_environment

COMMIT = "cb57429"

_AS_RELEASED = {
    "config.upkeep.migrating": "config.schema",
    "start_practice(player, record)": "start_practice(player, record, player.joined_at)",
}


def _archive():
    if shutil.which("git"):
        done = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
        if done.returncode == 0:
            return done.stdout
    pytest.skip(f"It needs git and commit {COMMIT}. In a shallow clone: git fetch --unshallow")


class FirstRelease(Site):
    """`upgrade` and `downgrade` choose the program. The port and the data stay."""

    # Its new databases are not the product's.
    _dealt = {}

    def __init__(self, **settings):
        archive = _archive()
        super().__init__(**settings)
        self._source = self.folder / "source"
        self._source.mkdir()
        subprocess.run(["tar", "-x"], input=archive, cwd=self._source, check=True)
        self.downgrade()

    def upgrade(self):
        self.command = MANAGE
        return self

    def downgrade(self):
        self.command = (sys.executable, str(self._source / "manage.py"))
        return self

    def python(self, code):
        if self.command == MANAGE:
            return super().python(code)
        for today, then in _AS_RELEASED.items():
            code = code.replace(today, then)
        return subprocess.check_output(
            [*self.command, "shell", "--no-imports", "--command", code],
            env=clean_environment(**self.settings),
            cwd=self.folder,
            text=True,
            timeout=PATIENCE,
        )
