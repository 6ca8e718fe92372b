"""Renewing and revoking a league's feed key, and the leagues shown on the Today page."""

from datetime import datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.guests import sender
from accounts.models import Player
from friends.leagues import actions
from friends.leagues.summaries import summaries_of

LEAGUES_ON_TODAY = 3


def today_context(player: Player | None, now: datetime) -> dict[str, Any]:
    summaries = summaries_of(player, now, LEAGUES_ON_TODAY + 1) if player else []
    return {
        "own_leagues": summaries[:LEAGUES_ON_TODAY],
        "has_more_leagues": len(summaries) > LEAGUES_ON_TODAY,
    }


@require_POST
def renew_key(request: HttpRequest, league_id: str) -> HttpResponse:
    actions.renew_key(sender(request), league_id)
    return _back_to_the_key(league_id)


@require_POST
def revoke_key(request: HttpRequest, league_id: str) -> HttpResponse:
    actions.revoke_key(sender(request), league_id)
    return _back_to_the_key(league_id)


def _back_to_the_key(league_id: str) -> HttpResponse:
    return redirect(f"{reverse('league-members', args=[league_id])}?feed=1#feed")
