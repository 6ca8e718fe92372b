"""What `serve` does to a database of another release."""

import re
import signal
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from tests.operations import make_dump
from tests.operations.manual import block_with
from tests.operations.test_backups import DUMPS, run
from tests.support.processes import PATIENCE, ROOT, Site, clean_environment

FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
LAST_STEP = """
import os, signal
from django.db.models.signals import post_migrate
post_migrate.connect(lambda **_: {}, weak=False)
"""


@pytest.fixture(scope="module")
def first_database():
    """The first release's dump, restored without the migrations that follow."""
    with Site(SECRET_KEY=make_dump.KEY) as site:
        site.python(
            "from config.upkeep import backups; backups.migrate = lambda **_: None\n"
            f"backups.restore(open({str(DUMPS[0])!r}, 'rb'), new_key=False)"
        )
        return database_of(site).read_bytes()


@pytest.fixture
def outdated(first_database):
    """Today's program on the first release's database."""
    with Site(SECRET_KEY=make_dump.KEY) as site:
        site.settings["DATA_DIR"].mkdir()
        database_of(site).write_bytes(first_database)
        yield site


def database_of(site):
    return site.settings["DATA_DIR"] / "db.sqlite3"


def copies_of(site):
    return sorted(site.settings["DATA_DIR"].glob("before-*"))


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return sorted(database.iterdump())


def run_on(machine, site, command="serve --port 0"):
    program = f"{machine}\nfrom config.cli import main\nraise SystemExit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        env=clean_environment(**site.settings),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def test_servers_that_start_together_leave_one_private_copy_with_the_whole_log(outdated):
    file = database_of(outdated)
    with closing(sqlite3.connect(file)) as open_elsewhere:
        with open_elsewhere:
            open_elsewhere.execute("UPDATE accounts_player SET name = 'In the WAL' WHERE id = 1")
        assert b"In the WAL" not in file.read_bytes()
        before = contents(file)
        with Site(**outdated.settings) as second:
            outdated.launch()
            second.launch()
            output = outdated.wait().output + second.wait().output
    (copy,) = copies_of(outdated)
    assert output.count(str(copy)) == 1
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert contents(copy) == before != contents(file)

    outdated.stop()
    run(outdated, "migrate")
    assert copies_of(outdated) == [copy]

    way_back = re.sub(r"before-\S+", copy.name, block_with("upgrading.md", "mv db.sqlite3"))
    way_back = way_back.replace("/var/lib/farmers-wife", str(copy.parent))
    subprocess.run(["sh", "-ec", way_back], cwd=copy.parent, check=True)
    assert contents(file) == before


def test_an_upgrade_that_fails_changes_nothing_and_leaves_nothing(outdated):
    file = database_of(outdated)
    before = contents(file)
    (line,) = run_on(FULL_DISK.format(1000), outdated, "migrate").stderr.splitlines()
    assert "can't be used" in line
    # Without room for the copy, and then with room for the copy alone.
    for room in (file.stat().st_size // 4, file.stat().st_size):
        done = run_on(FULL_DISK.format(room), outdated)
        (line,) = done.stderr.splitlines()
        assert done.returncode == 1
        assert re.search("could not be upgraded, and is as it was: .* MB free", line)
        assert contents(file) == before
        assert [*copies_of(outdated), *file.parent.glob("*draft*")] == []

    killed = run_on(LAST_STEP.format("os.kill(os.getpid(), signal.SIGKILL)"), outdated)
    assert killed.returncode == -signal.SIGKILL
    assert (contents(file), copies_of(outdated)) == (before, [])

    run(outdated, "migrate")
    (copy,) = copies_of(outdated)
    assert contents(copy) == before
    assert list(file.parent.glob("*draft*")) == []

    (file.parent / "static").touch()
    (line,) = run(outdated, "serve", "--port", 0, status=1).splitlines()
    assert "The assets can't be written" in line
