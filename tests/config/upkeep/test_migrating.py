"""A database of a later release is refused by name, on either stack."""

import json

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.environment import SetupError
from config.models import Release
from config.release import VERSION
from config.upkeep import backups
from config.upkeep.migrating import refuse_later_database
from tests.operations.test_backups import DUMPS, run

LATER = ("games", "0999_spider")


@pytest.fixture
def later(transactional_db):
    recorder = MigrationRecorder(connection)
    recorder.record_applied(*LATER)
    yield
    recorder.record_unapplied(*LATER)


def test_a_new_site_names_its_release_and_serve_refuses_a_later_one(new_site):
    site = new_site()
    site.stop()
    assert not list(site.settings["DATA_DIR"].glob("before-*"))
    signed = site.python(
        "from config.models import Release; print(*Release.objects.all())\n"
        "Release.objects.create(number='10.0.0'); Release.objects.create(number='9.0.0')\n"
        "from django.db import connection\n"
        "from django.db.migrations.recorder import MigrationRecorder\n"
        f"MigrationRecorder(connection).record_applied(*{LATER})"
    )
    assert signed.split() == [VERSION]
    for command in (["serve", "--port", 0], ["clearsessions"]):
        (line,) = run(site, *command, status=1).splitlines()
        assert f"is of a later release, 10.0.0, and this is {VERSION}." in line


@pytest.mark.parametrize(
    "command", ["migrate", "demo", "moderator Ann", "prune", "verify", "backup -", "restore"]
)
def test_without_its_number_a_later_release_is_named_by_what_it_added(later, command):
    with pytest.raises(SetupError, match=r"database is of .* added games\.0999_spider"):
        call_command(*command.split(), *DUMPS[:1] * (command == "restore"))


def test_a_later_release_that_left_the_schema_alone_can_be_left_again(db):
    Release.objects.create(number="99.0.0")
    assert refuse_later_database() is None


def test_a_later_backup_is_refused_by_name(transactional_db):
    header, *_ = backups.lines()
    header = json.loads(header)
    assert header["release"] == VERSION
    header |= {"release": "99.1.0", "migrations": [*header["migrations"], LATER]}
    with pytest.raises(SetupError, match=r"The backup is of a later release, 99\.1\.0,"):
        backups.restore([json.dumps(header).encode()], new_key=False)
