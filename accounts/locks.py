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

from accounts.models import Player
from accounts.refusals import Refusal

M = TypeVar("M", bound=Model)

_LEAST_REST_S = 0.005
_one_stint = threading.Lock()


def lock(rows: QuerySet[M]) -> list[int]:
    """Until the transaction ends, nobody else changes these rows or refers to them anew."""
    return list(rows.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))


def lock_players(*players: Player) -> dict[int, Player]:
    """Those of them who are still there, read afresh. Others may go on referring to them."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players]).order_by("pk")
    return {player.pk: player for player in rows.select_for_update(no_key=True)}


def lock_name(name: str) -> None:
    """Waits for every other transaction that has taken this name, over all servers."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])


@contextmanager
def acting(player: Player, *others: Player) -> Iterator[Player]:
    """A transaction during which none of these players is merged or deleted, or acts elsewhere."""
    with transaction.atomic():
        held = {
            pk: each for pk, each in lock_players(player, *others).items() if not each.is_leaving
        }
        if player.pk not in held:
            raise logged_out()
        if any(other.pk not in held for other in others):
            raise Refusal(404, "not_found", "This player has just left.")
        yield held[player.pk]


def logged_out() -> Refusal:
    return Refusal(401, "logged_out", "You have no account in this browser. Play, or log in.")


@contextmanager
def stint() -> Iterator[None]:
    """One short transaction of a long job, after which waiting moves get their turn.

    SQLite has no queue for writers. They poll, at gaps no longer than they have already waited,
    so a rest as long as the stint lets each of them in, provided that no other job fills it.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with _one_stint:
        with transaction.atomic():
            began = time.monotonic()
            yield
        time.sleep(time.monotonic() - began + _LEAST_REST_S)
