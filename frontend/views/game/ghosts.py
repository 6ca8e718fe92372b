"""The forms that start a game against a ghost."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.guests import viewer_or_new_guest
from games import solving
from games.ghosts import actions
from games.races.api import Pairing
from games.visibility import find_game


@require_POST
def play_against(request: HttpRequest, game_id: str) -> HttpResponse:
    rival = find_game(game_id)
    return redirect(actions.play_against(viewer_or_new_guest(request), rival, timezone.now()))


@require_POST
def play_any(request: HttpRequest) -> HttpResponse:
    rules = Pairing(rules=request.POST.get("rules")).rule_set()
    solving.spend(request)
    return redirect(actions.play_any(viewer_or_new_guest(request), rules, timezone.now()))
