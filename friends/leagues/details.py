"""What members, and those who are invited, are told of a league."""

import datetime as dt

from django.db.models import Count, Q
from pydantic import BaseModel

from accounts.models import Player
from friends.leagues.access import is_member, league_inviting, members_of
from friends.models import League


class LeagueSummary(BaseModel):
    id: str
    name: str
    size: int
    owned: bool


class LeagueMember(BaseModel):
    id: str
    name: str
    guest: bool
    owner: bool
    joined_at: dt.datetime


class LeagueDetails(LeagueSummary):
    members: list[LeagueMember]
    invitation: str | None
    """The code in the invitation link. Null while it is revoked, and for all but the owner."""
    key: str | None
    """The league's read-only key, if it has one. Null for all but the owner."""


class Invitation(BaseModel):
    name: str
    size: int
    league: str | None
    """The league's id, if the viewer is in it already."""


def leagues_of(player: Player | None) -> list[LeagueSummary]:
    if player is None:
        return []
    size = Count("memberships", filter=Q(memberships__player__is_active=True))
    leagues = League.objects.filter(pk__in=player.memberships.values("league")).annotate(size=size)
    return [
        LeagueSummary(
            id=league.public_id,
            name=league.name,
            size=league.size,
            owned=league.owner_id == player.pk,
        )
        for league in leagues.order_by("created_at", "pk")
    ]


def details_of(league: League, viewer: Player | None) -> LeagueDetails:
    owned = viewer is not None and league.owner_id == viewer.pk
    members = [
        LeagueMember(
            id=member.public_id,
            name=member.player.name,
            guest=member.player.is_guest,
            owner=member.player_id == league.owner_id,
            joined_at=member.joined_at,
        )
        for member in members_of(league)
    ]
    return LeagueDetails(
        id=league.public_id,
        name=league.name,
        size=len(members),
        owned=owned,
        members=members,
        invitation=league.invitation if owned else None,
        key=league.key if owned else None,
    )


def invitation_of(code: str, viewer: Player | None) -> Invitation:
    league = league_inviting(code)
    return Invitation(
        name=league.name,
        size=members_of(league).count(),
        league=league.public_id if is_member(viewer, league) else None,
    )
