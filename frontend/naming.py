"""Asks a player for a name before they join or invite others, unless they have chosen one."""

import re

from django.http import HttpRequest

from accounts import membership
from accounts.guests import viewer, viewer_or_new_guest
from accounts.models import Player
from accounts.names import GUEST_NAME
from core.refusals import Refusal

FIELD = "your_name"
"""The name of the input in `site/your_name.html`."""


def needs_name(request: HttpRequest) -> bool:
    player = viewer(request)
    return player is None or (player.is_guest and bool(re.match(GUEST_NAME, player.name)))


def named_player(request: HttpRequest) -> Player:
    """The player, under any posted name. If the name is refused, no guest is created."""
    if (name := request.POST.get(FIELD, "")) and needs_name(request):
        return membership.rename(request, name)
    return viewer_or_new_guest(request)


def refusal_of_name(request: HttpRequest) -> Refusal | None:
    """Gives the player any posted name, or returns the refusal to show beside its field."""
    try:
        named_player(request)
    except Refusal as refusal:
        if refusal.code not in ("bad_name", "name_taken"):
            raise
        return refusal
    return None
