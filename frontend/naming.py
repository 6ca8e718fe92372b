"""Asks a player for a name before they join other people, unless they have chosen one."""

import re

from django.http import HttpRequest

from accounts import membership
from accounts.guests import viewer, viewer_or_new_guest
from accounts.models import Player
from accounts.names import GUEST_NAME

FIELD = "your_name"
"""The name of the input in `parts/your_name.html`."""


def needs_name(request: HttpRequest) -> bool:
    player = viewer(request)
    return player is None or (player.is_guest and bool(re.match(GUEST_NAME, player.name)))


def named_player(request: HttpRequest) -> Player:
    """The player, under any posted name. If the name is refused, no guest is created."""
    if (name := request.POST.get(FIELD, "")) and needs_name(request):
        return membership.rename(request, name)
    return viewer_or_new_guest(request)
