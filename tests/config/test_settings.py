import stat
import subprocess
import sys

import pytest

from config import environment, key_file
from tests.support.processes import MANAGE, PATIENCE, ROOT, Port, clean_environment


@pytest.fixture
def command(tmp_path):
    def run(*arguments, **settings):
        return subprocess.run(
            [*MANAGE, *arguments],
            env=clean_environment(**({"DATA_DIR": tmp_path / "data"} | settings)),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    return run


def only_line(done):
    assert done.returncode == 1
    assert done.stdout == ""
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ALLOWED_HOSTS", "https://example.org"),
        ("DAILY_RULES", "klondike"),
        ("DATA_DIR", ROOT / "manage.py"),
        ("DATABASE_URL", "mysql://ann:hunter2@127.0.0.1/games"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1:port/games"),
        ("DATABASE_URL", "postgres://ann:hunter2@127.0.0.1"),
        ("DEBUG", "maybe"),
        ("PUBLIC_URL", "example.org"),
        ("PUBLIC_URL", "https://example.org/solitaire"),
        ("RATE_LIMITS", "2"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("TIME_ZONE", "Europe"),
    ],
)
def test_a_wrong_setting_gets_one_line_that_names_it_and_no_password(command, name, value):
    line = only_line(command("serve", "--port", "0", **{name: value}))
    assert name in line
    assert "hunter2" not in line


def test_djangos_own_commands_report_a_wrong_setting_the_same_way(command):
    assert only_line(command("migrate", DEBUG="maybe")) == (
        "farmers-wife: DEBUG must be on or off, not 'maybe'."
    )


def test_a_database_that_is_down_gets_one_line(command):
    port = Port()
    url = f"postgres://ann:hunter2@127.0.0.1:{port.number}/games"
    line = only_line(command("serve", "--port", "0", DATABASE_URL=url))
    port.release()
    assert "DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_damaged_sqlite_file_gets_one_line_and_is_left_alone(command, tmp_path):
    damaged = tmp_path / "db.sqlite3"
    damaged.write_text("not a database" * 100)
    assert str(damaged) in only_line(command("serve", "--port", "0", DATA_DIR=tmp_path))
    assert damaged.read_text() == "not a database" * 100


def test_a_taken_port_gets_one_line(command, site):
    assert only_line(command("serve", "--port", str(site.port))) == (
        f"farmers-wife: Port {site.port} is already in use on 127.0.0.1. "
        "Choose another with --port."
    )


def test_an_impossible_port_gets_one_line(command):
    assert "--port" in only_line(command("serve", "--port", "70000"))


def test_runserver_points_at_serve(command):
    assert only_line(command("runserver")).endswith("farmers-wife serve")


def test_the_bare_command_prints_its_usage_and_makes_no_data_folder(command, tmp_path):
    done = command()
    assert done.returncode == 0
    assert "farmers-wife serve [--host" in done.stdout
    assert not (tmp_path / "data").exists()


def test_with_no_settings_it_is_durable_sqlite_without_debugging(command):
    code = """
from django.conf import settings
from django.db import connection
pragmas = [connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]
           for name in ["journal_mode", "synchronous", "fullfsync"]]
print(*pragmas, settings.DEBUG, settings.TIME_ZONE, *settings.ALLOWED_HOSTS)
"""
    printed = command("shell", "--no-imports", "-c", code).stdout
    assert printed == "wal 2 1 False UTC localhost 127.0.0.1 [::1]\n"


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    code = "from config.environment import data_dir;"
    code += "from config.key_file import *; print(secret_key(data_dir()))"
    processes = [
        subprocess.Popen(
            [sys.executable, "-c", code],
            env=clean_environment(DATA_DIR=tmp_path / "new"),
            cwd=ROOT,
            stdout=subprocess.PIPE,
            text=True,
        )
        for _ in range(4)
    ]
    keys = {process.communicate(timeout=PATIENCE)[0] for process in processes}
    file = tmp_path / "new" / "secret-key"
    assert keys == {file.read_text()}
    assert len(file.read_text()) > 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_empty_key_file_is_refused_and_not_replaced(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(environment.SetupError, match="is empty"):
        key_file.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://Cards.Example.org:443/", "https://cards.example.org", "cards.example.org"),
        ("http://cards.example.org:8080", "http://cards.example.org:8080", "cards.example.org"),
        ("http://[::1]:8080", "http://[::1]:8080", "[::1]"),
    ],
)
def test_the_public_url_becomes_an_origin_and_an_allowed_host(monkeypatch, given, origin, host):
    monkeypatch.setenv("PUBLIC_URL", given)
    assert environment.public_url() == origin
    assert environment.allowed_hosts(origin)[-1] == host


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("db/cards?password=0123456", {"OPTIONS": {"password": "0123456"}}),
        ("db/cards?user=007&sslmode=require", {"OPTIONS": {"user": "007", "sslmode": "require"}}),
        ("007:0123456@db:5433/01", {"USER": "007", "PASSWORD": "0123456", "NAME": "01"}),
        ("ann:p@ss+50%@db/cards", {"PASSWORD": "p@ss+50%", "HOST": "db"}),
        ("ann:12%2334@db/cards", {"PASSWORD": "12#34", "HOST": "db", "NAME": "cards"}),
        ("[::1]:5433/my%20cards", {"HOST": "::1", "PORT": 5433, "NAME": "my cards"}),
        ("one,two:5433/cards", {"HOST": "one,two", "PORT": 5433}),
        ("ann@%2Frun%2Fpostgresql/cards", {"HOST": "/run/postgresql", "NAME": "cards"}),
        ("/cards?options=-c+jit%3Doff&sslmode=", {"OPTIONS": {"options": "-c jit=off"}}),
        ("db/cards?prepare_threshold=5", {"OPTIONS": {"prepare_threshold": 5}}),
    ],
)
def test_a_database_url_is_read_as_written(monkeypatch, url, meaning):
    monkeypatch.setenv("DATABASE_URL", f"postgres://{url}")
    database = environment.postgres()
    assert {key: database[key] for key in meaning} == meaning


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "operators" / "settings.md").read_text()
    assert [name for name in environment.NAMES if f"| `{name}` |" not in page] == []
