"""Tells the sockets of the boards that a name or a membership has changed."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from games.live.hub import BOARDS, LADDERS, announce
from games.models import DailyDeal


def announce_boards() -> None:
    """After commit, refreshes the sockets of the ladders and of every open day's board."""
    transaction.on_commit(partial(announce, LADDERS, 0))
    current = DailyDeal.objects.filter(closes_at__gt=timezone.now())
    for daily_id in current.values_list("pk", flat=True):
        transaction.on_commit(partial(announce, BOARDS, daily_id))


@receiver(signals.changed)
def tell_boards(**_: Any) -> None:
    announce_boards()
