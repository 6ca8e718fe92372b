"""Whoever joins other people is asked for a name, unless they have chosen one."""

import re

from django.http import HttpRequest

from accounts import membership
from accounts.guests import viewer, viewer_or_new_guest
from accounts.models import Player
from accounts.names import GUEST_NAME

__all__ = ["named_player", "needs_name"]

FIELD = "your_name"
"""In `parts/your_name.html`."""


def needs_name(request: HttpRequest) -> bool:
    player = viewer(request)
    return player is None or (player.is_guest and bool(re.match(GUEST_NAME, player.name)))


def named_player(request: HttpRequest) -> Player:
    """A name that can't be had is refused, and nobody is made."""
    if (name := request.POST.get(FIELD, "")) and needs_name(request):
        return membership.rename(request, name)
    return viewer_or_new_guest(request)
