"""A player's profile."""

import datetime as dt
from calendar import Calendar
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from accounts.models import Player
from core.refusals import Refusal
from frontend.progress_chart import chart_of
from frontend.views.boards.days import read_page
from games.actions.dailies import current_day
from games.engine import RULE_SETS
from leaderboards.profiles.history import calendar_of, history_of
from leaderboards.profiles.summary import find_player, profile_of
from leaderboards.standings.points import month_of
from leaderboards.standings.tables import days_of


@require_safe
@never_cache
def show(request: HttpRequest, name: str) -> HttpResponse:
    now, player = timezone.now(), find_player(name)
    history = history_of(player, viewer(request), now, read_page(request))
    if history.page > history.pages:
        raise Refusal(404, "not_found", f"This history has pages 1 to {history.pages}.")
    profile = profile_of(player, now)
    context = {
        "profile": profile,
        "is_own": player == viewer(request),
        "rule_sets": [(RULE_SETS[each.rules].title, each) for each in profile.rule_sets],
        "chart": chart_of(profile.progress),
        "sprints": [(RULE_SETS[x.rules].title, x, chart_of(x.averages)) for x in profile.sprints],
        "history": history,
        "games": [(RULE_SETS[game.rules].title, game) for game in history.games],
    }
    month = _month_context(player, request.GET.get("month"), now)
    return render(request, "profile/profile.html", context | month)


def _month_context(player: Player, month: str | None, now: dt.datetime) -> dict[str, Any]:
    today, _ = current_day(now)
    first, last = days_of(month or month_of(today))
    if first > today or (month and month != month_of(first)):
        raise Refusal(404, "not_found", "The calendar has months like 2027-01, up to this one.")
    days = {day.date.day: day for day in calendar_of(player, month_of(first), now)}
    weeks = Calendar().monthdayscalendar(first.year, first.month)
    has_earlier = player.games.filter(daily__date__lt=first).exists()
    return {
        "today": today,
        "month": first,
        "weeks": [[(number, days.get(number)) for number in week] for week in weeks],
        "previous_month": first - dt.timedelta(days=1) if has_earlier else None,
        "next_month": last + dt.timedelta(days=1) if last < today else None,
    }
