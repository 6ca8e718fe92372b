"""The one order in which any transaction takes its locks, so that no two can deadlock.

1. Players: whoever acts, and whomever the action is about
2. The named locks, "scoring", "pairing" and "heartbeat"
3. Leagues
4. Events
5. Races
6. Games

Rows of one kind are locked at once, by id. On SQLite every transaction is alone anyway.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar
from zlib import crc32

from django.db import connection, transaction
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

_LEAST_REST_S = 0.005
_one_at_a_time = threading.Lock()


def lock(rows: QuerySet[M]) -> list[int]:
    """Locks the rows against changes and new references until commit, and returns their ids."""
    return list(rows.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))


def lock_name(name: str) -> None:
    """Takes a named lock, shared by all servers, until the transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])


@contextmanager
def short_transaction() -> Iterator[None]:
    """One short transaction of a long job, after which waiting moves get their turn.

    SQLite's writers don't queue. They poll, at intervals no longer than they have already waited,
    so sleeping as long as the transaction took lets them in, if no other job takes the gap.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with _one_at_a_time:
        with transaction.atomic():
            began = time.monotonic()
            yield
        time.sleep(time.monotonic() - began + _LEAST_REST_S)
