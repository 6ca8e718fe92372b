"""What becomes of leagues when a member is merged, exported or deleted."""

import json
from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.models import Player
from accounts.refusals import Refusal
from leaderboards.leagues import actions


@receiver(signals.merging)
def merge_leagues(guest: Player, member: Player, **_: Any) -> None:
    actions.hand_over(guest, member)


@receiver(signals.deleting)
def leave_leagues(player: Player, **_: Any) -> None:
    memberships = player.memberships.order_by("league_id")
    for league_id in memberships.values_list("league__public_id", flat=True):
        # The league may have been deleted meanwhile.
        with suppress(Refusal):
            actions.leave(player, league_id)


@receiver(signals.exporting)
def export_leagues(player: Player, files: dict[str, str], **_: Any) -> None:
    leagues = [
        {
            "id": each.league.public_id,
            "name": each.league.name,
            "owned": each.league.owner_id == player.pk,
            "joined_at": each.joined_at.isoformat(),
        }
        for each in player.memberships.select_related("league").order_by("joined_at", "pk")
    ]
    files["leagues.json"] = json.dumps(leagues, indent=1)
