"""What a deleted player leaves on SQLite's disk."""

import datetime as dt
import random
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection

from accounts import erasing
from accounts.models import Player
from config.upkeep import pruning
from tests.accounts.members import PASSWORD
from tests.support.fixtures import NOON
from tests.support.processes import Site
from tests.support.remote import Remote

# Debian builds SQLite with `secure_delete` on, and most others build it with that off.
PLAIN_SQLITE = """
import sqlite3.dbapi2
connect = sqlite3.dbapi2.connect
def plain(*args, **options):
    connection = connect(*args, **options)
    connection.execute("PRAGMA secure_delete=OFF")
    return connection
sqlite3.dbapi2.connect = plain
"""


def test_a_deleted_player_is_in_none_of_the_files(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PLAIN_SQLITE)
    with Site(PYTHONPATH=tmp_path) as site:
        member = Remote(site.deal_today().start())
        account = {"name": "Zebedee", "password": PASSWORD, "email": "quince@example.org"}
        assert member.post("/api/v1/account/signup", account).is_success
        Remote(site).start_daily()

        def traces():
            files = site.settings["DATA_DIR"].glob("db.sqlite3*")
            stored = b"".join(file.read_bytes() for file in files).lower()
            return [word for word in (b"zebedee", b"quince") if word in stored]

        assert len(traces()) == 2
        assert member.post("/api/v1/account/delete", {"password": PASSWORD}).is_success
        assert traces() == []


def test_the_copy_from_before_an_upgrade_is_deleted_after_two_weeks(db, clock):
    copy = settings.DATA_DIR / f"before-0.2.0-{clock.now:%Y%m%d-%H%M%S-%f}.sqlite3"
    own = copy.with_name("before-the-party.sqlite3")
    copy.touch(), own.touch()
    pruning.prune(clock.now + dt.timedelta(days=14, seconds=-1))
    assert copy.exists()
    pruning.prune(clock.now + dt.timedelta(days=14))
    assert (copy.exists(), own.exists()) == (False, True)


@pytest.mark.sqlite_only
def test_no_stale_copy_of_a_deleted_row_stays_in_a_page(transactional_db):
    shuffler = random.Random(1)
    names = [f"Gone{shuffler.getrandbits(64):016x}" for _ in range(3000)]
    # Every value is fixed, since the layout of the pages decides where stale copies lie.
    Player.objects.bulk_create(
        Player(pk=pk, name=name, name_key=name, public_id=name[::-1], joined_at=NOON)
        for pk, name in enumerate(names, start=1)
    )
    Player.objects.filter(name__in=names[::3]).delete()
    file = Path(connection.settings_dict["NAME"])

    def traces():
        return set(re.findall("Gone[0-9a-f]{16}", file.read_text("latin-1"))) & set(names[::3])

    erasing.after_deletion()
    assert traces()
    rows = list(Player.objects.order_by("pk").values())
    erasing.tidy([Player])
    assert (traces(), list(Player.objects.order_by("pk").values())) == (set(), rows)
