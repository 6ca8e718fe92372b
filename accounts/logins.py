"""Logging in, which takes a guest's games along, and logging out."""

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from accounts import limits, merging, signals
from accounts.guests import bring_back_guest, set_aside, viewer
from accounts.models import Player
from accounts.names import key_of
from accounts.refusals import Refusal


def log_in(request: HttpRequest, name: str, password: str, *, merge: bool = True) -> Player:
    member = identified(request, name, password)
    if member is None:
        raise Refusal(403, "wrong_login", "No member has that name and password.")
    enter(request, member, merge=merge)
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


def enter(request: HttpRequest, member: Player, *, merge: bool = True) -> None:
    """Make the request `member`'s, who has proved who they are."""
    if not member.is_active:
        raise Refusal(403, "banned", "A moderator has banned this account, so it can't log in.")
    before = viewer(request)
    guest = before if before and before.is_guest else None
    with transaction.atomic():
        merging.merge(guest if guest and merge else member, member)
        auth.login(request, member)
    if guest and not merge:
        set_aside(request, guest)
    if before and before != member and not (guest and merge):
        signals.changed.send(Player, player=before)


def log_out(request: HttpRequest) -> None:
    player = viewer(request)
    if player and player.is_guest:
        message = "A guest who logged out could never come back. Sign up, or delete the account."
        raise Refusal(403, "members_only", message)
    leave(request)
    if player:
        signals.changed.send(Player, player=player)


def leave(request: HttpRequest) -> None:
    auth.logout(request)
    bring_back_guest(request)
