"""A player's profile."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from core.refusals import Refusal
from frontend.progress_chart import chart_of, stacks_of
from frontend.views.boards.days import read_page
from games.engine import RULE_SETS
from leaderboards.coaching.trends import trend_of
from leaderboards.profiles.history import history_of
from leaderboards.profiles.summary import find_player, profile_of


@require_safe
@never_cache
def show(request: HttpRequest, name: str) -> HttpResponse:
    now, player = timezone.now(), find_player(name)
    history = history_of(player, viewer(request), now, read_page(request))
    if history.page > history.pages:
        raise Refusal(404, "not_found", f"This history has pages 1 to {history.pages}.")
    profile = profile_of(player, now)
    trend = trend_of(viewer(request), player)
    context = {
        "profile": profile,
        "is_own": player == viewer(request),
        "rule_sets": [(RULE_SETS[each.rules].title, each) for each in profile.rule_sets],
        "trend": trend,
        "stacks": stacks_of(trend) if trend else None,
        "sprints": [(RULE_SETS[x.rules].title, x, chart_of(x.averages)) for x in profile.sprints],
        "history": history,
        "games": [(RULE_SETS[game.rules].title, game) for game in history.games],
    }
    return render(request, "profile/profile.html", context)
