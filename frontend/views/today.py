"""The front page: the day's two deals."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from accounts.models import Player
from accounts.notices import take_notice
from frontend.views import challenges
from frontend.views.boards.days import board_context
from frontend.views.leagues import keys
from games import visibility
from games.actions import dailies, gentle
from games.actions.practice import games_to_go_on_with, practise_daily
from games.ghosts.offers import offers_for
from games.kinds import Kind
from games.models import Game
from games.puzzles.levels import has_solved_daily
from games.races.actions import DEFAULT_MINUTES
from games.races.lookups import awaited_rules
from leaderboards.profiles.streaks import missed_day, streaks

TOP_TIMES = 10
_SEASONED = Q(kind=Kind.ATTEMPT) | (Q(outcome=Game.Outcome.WON) & ~Q(kind=Kind.PUZZLE))
_LATELY = timedelta(days=14)


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    daily = dailies.today(now)
    context = board_context(player, daily, now, limit=TOP_TIMES)
    attempt, games = context["attempt"], player.games.all() if player else Game.objects.none()
    context |= {
        "rule_set": daily.rule_set,
        "unfinished": [game for game in games_to_go_on_with(player, now) if game != attempt],
        "gentle_won": gentle.win_of(player, daily),
        "leads_gently": not (attempt or _plays_for_rank(player, now)),
        "puzzle_solved": has_solved_daily(player, daily.date),
        "players": dailies.attempts_at(daily),
        "waiting": awaited_rules(player, now),
        "race_minutes": DEFAULT_MINUTES,
        "ghosts": offers_for(player, daily, now),
        "notice": take_notice(request),
        "streaks": (won := streaks(player, now)),
        "missed": missed_day(player, daily.date, now) if player and won.best else None,
        "is_guest": player is not None and player.is_guest,
        "is_newcomer": not (attempt or games.filter(_SEASONED).exists()),
    }
    context |= challenges.today_context(player, now) | keys.today_context(player, now)
    return render(request, "today/today.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    # The clock waits for the first card, since the table page may load slowly in a rush.
    attempt = dailies.start_attempt(viewer_or_new_guest(request), timezone.now(), clock_waits=True)
    return redirect("game", attempt.public_id)


@require_POST
def start_gentle(request: HttpRequest) -> HttpResponse:
    daily = dailies.today(timezone.now())
    return redirect(gentle.start_gentle(viewer_or_new_guest(request), daily))


@require_POST
def mend(request: HttpRequest, day: str) -> HttpResponse:
    """Mends a streak with the daily, for a ranked player once it opens, or the gentle deal."""
    now = timezone.now()
    daily, player = dailies.daily_named(day, now), viewer_or_new_guest(request)
    if _plays_for_rank(player, now) and visibility.may_practise(player, daily, now):
        return redirect(practise_daily(player, daily, now))
    return redirect(gentle.start_gentle(player, daily))


def _plays_for_rank(player: Player | None, now: datetime) -> bool:
    lately = Q(kind=Kind.ATTEMPT, started_at__gt=now - _LATELY)
    return player is not None and player.games.filter(lately).exists()
