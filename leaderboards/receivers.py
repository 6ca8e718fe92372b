"""What becomes of games and ranks when their player is merged, changed, exported or deleted."""

from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from accounts import signals
from accounts.models import Player
from games.actions import ownership
from games.live.hub import PLAYERS, announce
from games.models import Game
from games.races import actions as races
from leaderboards.live import announce_boards
from leaderboards.scoring import correcting, take_turn


@receiver(signals.locking)
def wait_for_scorers(**_: Any) -> None:
    """A scorer takes its turn and then needs players' rows. The other order would deadlock."""
    take_turn()


@receiver(signals.merging)
def merge_games(guest: Player, member: Player, **_: Any) -> None:
    shared = guest.games.filter(ranked=True).values("daily")
    with correcting(Game.objects.filter(player__in=[guest, member], daily__in=shared)):
        ownership.hand_over(guest, member)
    races.hand_over(guest, member)
    tell_sockets(guest)


@receiver(signals.deleting)
def delete_games(player: Player, **_: Any) -> None:
    with correcting(player.games.all()):
        player.games.all().delete()
    tell_sockets(player)


@receiver(signals.exporting)
def export_games(player: Player, files: dict[str, str], **_: Any) -> None:
    files.update(ownership.exported(player, timezone.now()))


@receiver(signals.changed)
def tell_sockets(player: Player, **_: Any) -> None:
    transaction.on_commit(partial(announce, PLAYERS, player.pk))
    announce_boards()
