from django.http import FileResponse, HttpRequest
from django.utils import timezone
from ninja import Router

from accounts.guests import viewer, viewer_or_new_guest
from core.refusals import refuses
from core.scopes import token_scope
from games.actions.dailies import daily_named
from games.actions.practice import practise_daily
from games.api import Created
from leaderboards import settling, spreadsheets
from leaderboards.daily import calendar, ranks
from leaderboards.daily.histogram import Histogram, histogram
from leaderboards.paging import Page
from leaderboards.standings import tables

router = Router(tags=["leaderboards"])


@router.get("/leaderboards/daily/{date}", response=ranks.ViewedBoard)
@token_scope("read")
@refuses(422)
def daily_board(
    request: HttpRequest,
    date: str,
    page: Page = 1,
    members: bool = False,
    no_undo: bool = False,
    proven: bool = False,
) -> ranks.ViewedBoard:
    """A day's ranked wins, fastest first, 50 to a page. The date is YYYY-MM-DD."""
    daily = daily_named(date, timezone.now())
    return ranks.viewed_board(daily, viewer(request), page, ranks.Scope(members, no_undo, proven))


@router.get("/leaderboards/daily/{date}/histogram", response=Histogram)
@token_scope("read")
@refuses(422)
def daily_histogram(
    request: HttpRequest,
    date: str,
    members: bool = False,
    no_undo: bool = False,
    proven: bool = False,
) -> Histogram:
    """How a day's winning times are spread."""
    return histogram(daily_named(date, timezone.now()), ranks.Scope(members, no_undo, proven))


@router.get("/leaderboards/daily/{date}/csv")
@token_scope("read")
@refuses(422, 429)
def daily_csv(
    request: HttpRequest,
    date: str,
    members: bool = False,
    no_undo: bool = False,
    proven: bool = False,
) -> FileResponse:
    """The whole board as a spreadsheet."""
    daily = daily_named(date, timezone.now())
    settling.freshen(viewer(request))
    wins = ranks.wins(daily, ranks.Scope(members, no_undo, proven))
    rows = wins.values_list("player__name", "time_ms", "moves", "undos", "public_id", "is_proven")
    header = ("name", "time_ms", "moves", "undos", "game", "proven")
    return spreadsheets.ranked_csv(request, str(daily.date), header, rows)


@router.get("/calendar/{period}", response=list[calendar.Day])
@token_scope("read")
@refuses(422)
def dailies_in(request: HttpRequest, period: str) -> list[calendar.Day]:
    """The dailies of a month or week that have opened."""
    now = timezone.now()
    return calendar.days_in(tables.period_named(period, now), viewer(request), now)


@router.post("/daily/{date}/practice", response=Created)
@token_scope("play")
@refuses(401, 422, 429)
def practise(request: HttpRequest, date: str) -> Created:
    """The caller's unfinished practice game on a day's deal, or a new one."""
    now = timezone.now()
    daily = daily_named(date, now)
    return Created(id=practise_daily(viewer_or_new_guest(request), daily, now).public_id)
