"""The front page: today's challenge."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from accounts.notices import take_notice
from frontend.views.boards import board_context
from games.actions import dailies
from games.ghosts.offers import offers_for
from games.kinds import Kind
from games.races.actions import DEFAULT_MINUTES
from games.races.whereabouts import awaited_rules
from games.sprints.actions import running_sprint
from leaderboards.profiles.streaks import streaks

__all__ = ["show", "start"]

TOP_TIMES = 10


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    daily = dailies.today(now)
    context = board_context(player, daily, now, limit=TOP_TIMES) | {
        "rule_set": daily.rule_set,
        "earlier_attempt": dailies.open_attempt_before(player, daily, now),
        "sprint": running_sprint(player, now),
        "players": dailies.attempts_at(daily),
        "waiting": awaited_rules(player, now),
        "race_minutes": DEFAULT_MINUTES,
        "ghosts": offers_for(player, daily, now),
        "notice": take_notice(request),
        "streaks": streaks(player, now),
        "is_guest": player is not None and player.is_guest,
        "is_newcomer": player is None or not player.games.filter(kind=Kind.ATTEMPT).exists(),
    }
    return render(request, "today.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    # The table's page has yet to load, behind whoever else is arriving.
    attempt = dailies.start_attempt(viewer_or_new_guest(request), timezone.now(), clock_waits=True)
    return redirect("game", attempt.public_id)
