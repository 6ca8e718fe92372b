"""Logging in, which takes a guest's games along, and logging out."""

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from accounts import belongings, limits, signals
from accounts.guests import viewer
from accounts.locks import lock_players
from accounts.models import Player
from accounts.names import key_of
from accounts.refusals import Refusal


def log_in(request: HttpRequest, name: str, password: str) -> Player:
    member = identified(request, name, password)
    if member is None:
        raise _wrong_login()
    enter(request, member)
    return member


def identified(request: HttpRequest, name: str, password: str) -> Player | None:
    """The member with this name and password, banned or not. Each call counts as a guess."""
    address, key = limits.address_of(request), key_of(name)
    limits.spend("log_in", address)
    # In this order, one address can't use up what all addresses share, and lock a member out.
    limits.spend("guess", (key, address))
    limits.spend("guess_anywhere", key)
    members = Player.objects.filter(is_guest=False, is_leaving=False)
    # A member whom a moderator renamed may not know the new name yet.
    renamed = members.filter(removed_names__name_key=key).order_by("removed_names__pk")
    member = members.filter(name_key=key).first() or renamed.last()
    if member is None:
        make_password(password)  # An unknown name takes as long as a wrong password.
        return None
    if not member.check_password(password):
        return None
    limits.forgive("guess", (key, address))
    return member


def enter(request: HttpRequest, member: Player) -> None:
    """Make the request `member`'s, who has proved who they are."""
    if not member.is_active:
        raise Refusal(403, "banned", "A moderator has banned this account, so it can't log in.")
    before = viewer(request)
    with transaction.atomic():
        _merge(before if before and before.is_guest else member, member)
        auth.login(request, member)
    if before and not before.is_guest and before != member:
        signals.changed.send(Player, player=before)


@transaction.atomic
def _merge(guest: Player, member: Player) -> None:
    # Read again under a lock: a twin of this request may have merged or signed up the guest.
    held = {pk: each for pk, each in lock_players(guest, member).items() if not each.is_leaving}
    if member.pk not in held:
        raise _wrong_login()
    if (current := held.get(guest.pk)) and current.is_guest:
        belongings.merge(current, member)


def log_out(request: HttpRequest) -> None:
    player = viewer(request)
    if player and player.is_guest:
        message = "A guest who logged out could never come back. Sign up, or delete the account."
        raise Refusal(403, "members_only", message)
    auth.logout(request)
    if player:
        signals.changed.send(Player, player=player)


def _wrong_login() -> Refusal:
    return Refusal(403, "wrong_login", "No member has that name and password.")
