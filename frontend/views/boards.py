"""A day's leaderboard."""

from datetime import date, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from accounts.models import Player
from accounts.refusals import Refusal
from games.actions import dailies
from games.actions.practice import practise_daily
from games.models import DailyDeal
from games.visibility import knows_deal
from leaderboards.ranks import PAGE_SIZE, board, entry_of

__all__ = ["board_context", "practise", "show"]


def board_context(
    player: Player | None, daily: DailyDeal, now: datetime, page: int = 1, limit: int = PAGE_SIZE
) -> dict[str, Any]:
    """What `parts/board.html` needs. The daily stays out of it, since it holds the secret seed."""
    standings = board(daily, page)
    entries = standings.entries[:limit]
    attempt = dailies.attempt_of(player, daily)
    own = entry_of(daily, player)
    return {
        "day": daily.date,
        "closes_at": daily.closes_at,
        "difficulty": daily.difficulty,
        "par": daily.par,
        "board": standings,
        "entries": entries,
        "limit": limit,
        "attempt": attempt,
        "attempt_status": attempt.status_at(now) if attempt else None,
        "own": own,
        "own_is_listed": own is not None and any(entry.game == own.game for entry in entries),
        "replays_open": knows_deal(player, daily, now),
    }


@require_safe
@never_cache
def show(request: HttpRequest, day: str | None = None) -> HttpResponse:
    now = timezone.now()
    today = dailies.today(now)
    daily = today if day is None else dailies.daily_on(_read_day(day), now)
    page = _read_page(request.GET.get("page", "1"))
    context = board_context(viewer(request), daily, now, page)
    if page > max(context["board"].pages, 1):
        raise Refusal(404, "not_found", f"This leaderboard has no page {page}.")
    # A day on which nobody came has no deal, so the neighbours are looked up, not counted.
    days = DailyDeal.objects.filter(opens_at__lte=now).values_list("date", flat=True)
    context |= {
        "rule_set": daily.rule_set,
        "is_today": daily.date == today.date,
        "previous_day": days.filter(date__lt=daily.date).order_by("-date").first(),
        "next_day": days.filter(date__gt=daily.date).order_by("date").first(),
    }
    return render(request, "leaderboard.html", context)


@require_POST
def practise(request: HttpRequest, day: str) -> HttpResponse:
    now = timezone.now()
    daily = dailies.daily_on(_read_day(day), now)
    return redirect("game", practise_daily(viewer_or_new_guest(request), daily, now).public_id)


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal(404, "not_found", "That is not a date. Write it as YYYY-MM-DD.") from None


def _read_page(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 6 and int(text) >= 1):
        raise Refusal(404, "not_found", "A leaderboard's pages are numbered from 1.")
    return int(text)
