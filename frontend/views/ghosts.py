"""The forms that start a game against a ghost."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts import limits
from accounts.guests import viewer_or_new_guest
from games.races.api import Pairing
from games.visibility import find_game
from leaderboards.ghosts import actions

__all__ = ["race", "race_any"]


@require_POST
def race(request: HttpRequest, game_id: str) -> HttpResponse:
    rival = find_game(game_id)
    return redirect(actions.race(viewer_or_new_guest(request), rival, timezone.now()))


@require_POST
def race_any(request: HttpRequest) -> HttpResponse:
    rules = Pairing(rules=request.POST.get("rules")).rule_set()
    limits.spend_solver(request)
    return redirect(actions.race_any(viewer_or_new_guest(request), rules, timezone.now()))
