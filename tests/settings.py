"""The product's settings, pointed at throwaway storage whatever the environment says."""

import atexit
import os
import shutil
import tempfile

from config.environment import NAMES
from tests.support.processes import ON_POSTGRES, Port, Postgres

if os.environ.get("TEST_STACK", "") not in ("", "sqlite", "postgres"):
    raise SystemExit("TEST_STACK must be sqlite or postgres.")

for _name in NAMES:
    os.environ.pop(_name, None)
os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="farmers-wife-test-")
os.environ["MIN_MS_PER_MOVE"] = "0"
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)

# Only the addresses are settled here. conftest.py starts the servers, since it can skip.
postgres_port, redis_port = Port(), Port()
atexit.register(postgres_port.release)
atexit.register(redis_port.release)
if ON_POSTGRES:
    os.environ["DATABASE_URL"] = Postgres.url_at(postgres_port.number)
    os.environ["REDIS_URL"] = f"redis://127.0.0.1:{redis_port.number}/0"

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not ON_POSTGRES:
    # A file, because SQLite in memory has no WAL and locks otherwise between threads.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
