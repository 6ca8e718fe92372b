"""What a moderator did to a player, told to them once."""

from django.contrib import auth
from django.http import HttpRequest

from accounts.models import Player

_TOLD_OF_BAN = "told_of_ban"


def take_notice(request: HttpRequest) -> str:
    """The caller must show it, as it isn't given again. Empty if there is nothing to tell."""
    player = request.user
    if not isinstance(player, Player):
        return take_ban_notice(request)
    untold = player.removed_names.filter(is_told=False)
    # Reading first spares nearly every page view a write.
    if not (untold.exists() and untold.update(is_told=True)):
        return ""
    way_in = "" if player.is_guest else " You can log in with either."
    return f"A moderator has replaced your name with {player.name}.{way_in}"


def take_ban_notice(request: HttpRequest) -> str:
    """The session stays as it is otherwise, so that lifting the ban revives it."""
    player_id = request.session.get(auth.SESSION_KEY)
    if player_id is None or request.session.get(_TOLD_OF_BAN):
        return ""
    banned = Player.objects.filter(pk=player_id, is_active=False, is_leaving=False).first()
    # The session may be that of a deleted player whose key was issued again after a restore.
    if not banned or request.session.get(auth.HASH_SESSION_KEY) != banned.get_session_auth_hash():
        return ""
    request.session[_TOLD_OF_BAN] = True
    return (
        f"A moderator has banned {banned.name}, so your wins are off the boards. "
        "If you play again, you start as a new guest."
    )
