"""One-time notices that tell a player what a moderator did to them."""

from django.contrib import auth
from django.http import HttpRequest

from accounts.models import Player

_TOLD_OF_BAN = "told_of_ban"


def take_notice(request: HttpRequest) -> str:
    """The pending notice, or "". It is returned only once, so the caller must show it."""
    player = request.user
    if not isinstance(player, Player):
        return take_ban_notice(request)
    untold = player.removed_names.filter(is_told=False)
    # Checking first avoids a write on nearly every page view.
    if not (untold.exists() and untold.update(is_told=True)):
        return ""
    way_in = "" if player.is_guest else " You can log in with either."
    return f"A moderator has replaced your name with {player.name}.{way_in}"


def take_ban_notice(request: HttpRequest) -> str:
    """The ban notice, once. The session is kept, so that lifting the ban restores the login."""
    player_id = request.session.get(auth.SESSION_KEY)
    if player_id is None or request.session.get(_TOLD_OF_BAN):
        return ""
    banned = Player.objects.filter(pk=player_id, is_active=False, is_leaving=False).first()
    # After a restore, the session's primary key may belong to a different player.
    if not banned or request.session.get(auth.HASH_SESSION_KEY) != banned.get_session_auth_hash():
        return ""
    request.session[_TOLD_OF_BAN] = True
    return (
        f"A moderator has banned {banned.name}, so your wins are off the boards. "
        "If you play again, you start as a new guest."
    )
