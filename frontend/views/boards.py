"""A day's leaderboard."""

from dataclasses import replace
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
from leaderboards.daily.ranks import EVERYONE, Scope, viewed_board
from leaderboards.paging import PAGE_SIZE

__all__ = ["board_context", "practise", "read_page", "require_page", "show"]


def board_context(
    player: Player | None,
    daily: DailyDeal,
    now: datetime,
    page: int = 1,
    limit: int = PAGE_SIZE,
    scope: Scope = EVERYONE,
) -> dict[str, Any]:
    """What `parts/board.html` needs. The daily stays out of it, since it holds the secret seed.

    A league's page replaces `socket_path` and `api_path` with its own.
    """
    board = viewed_board(daily, player, page, scope)
    entries = board.entries[:limit]
    listed = {entry.game for entry in entries}
    is_apart = board.me is not None and board.me.game not in listed
    attempt = dailies.attempt_of(player, daily)
    address = f"leaderboards/daily/{daily.date}{_query_of(scope)}"
    return {
        "day": daily.date,
        "closes_at": daily.closes_at,
        "is_closed": now >= daily.contested_until,
        "difficulty": daily.difficulty,
        "par": daily.par,
        "board": board,
        "entries": entries,
        "limit": limit,
        "scope": scope,
        "socket_path": f"/ws/{address}",
        "api_path": f"/api/v1/{address}",
        "attempt": attempt,
        "attempt_status": attempt.status_at(now) if attempt else None,
        "own": board.me,
        "around": [entry for entry in board.around if is_apart and entry.game not in listed],
        "replays_open": knows_deal(player, daily, now),
    }


@require_safe
@never_cache
def show(request: HttpRequest, day: str | None = None) -> HttpResponse:
    now = timezone.now()
    today = dailies.today(now)
    daily = today if day is None else dailies.daily_on(_read_day(day), now)
    members, no_undo = (request.GET.get(name) in ("1", "true") for name in ("members", "no_undo"))
    scope = Scope(members, no_undo)
    context = board_context(viewer(request), daily, now, read_page(request), scope=scope)
    require_page(context["board"].page, context["board"].pages)
    # A day on which nobody came has no deal, so the neighbours are looked up, not counted.
    days = DailyDeal.objects.filter(opens_at__lte=now).values_list("date", flat=True)
    context |= {
        "rule_set": daily.rule_set,
        "filters": _query_of(scope),
        "toggle_members": _query_of(replace(scope, members=not scope.members)),
        "toggle_no_undo": _query_of(replace(scope, no_undo=not scope.no_undo)),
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


def _query_of(scope: Scope) -> str:
    filters = {"members=1": scope.members, "no_undo=1": scope.no_undo}
    query = "&".join(pair for pair, is_on in filters.items() if is_on)
    return f"?{query}" if query else ""


def require_page(page: int, pages: int) -> None:
    if page > pages:
        raise Refusal(404, "not_found", f"This leaderboard has no page {page}.")


def read_page(request: HttpRequest) -> int:
    text = request.GET.get("page", "1")
    if not (text.isdecimal() and len(text) <= 6 and int(text) >= 1):
        raise Refusal(404, "not_found", "A leaderboard's pages are numbered from 1.")
    return int(text)
