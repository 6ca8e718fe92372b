from typing import Annotated

from django.http import FileResponse, HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import Field

from accounts.guests import viewer, viewer_or_new_guest
from games.actions.practice import practise_daily
from games.api import Created
from leaderboards import calendar, ranks, spreadsheets, standings
from leaderboards.days import daily_named
from leaderboards.histogram import Histogram, histogram

router = Router(tags=["leaderboards"])

Page = Annotated[int, Field(ge=1)]


@router.get("/leaderboards/daily/{date}", response=ranks.ViewedBoard)
def daily_board(
    request: HttpRequest, date: str, page: Page = 1, members: bool = False, no_undo: bool = False
) -> ranks.ViewedBoard:
    """A day's ranked wins, fastest first, 50 to a page. The date is YYYY-MM-DD."""
    daily = daily_named(date, timezone.now())
    return ranks.viewed_board(daily, viewer(request), page, ranks.Scope(members, no_undo))


@router.get("/leaderboards/daily/{date}/histogram", response=Histogram)
def daily_histogram(
    request: HttpRequest, date: str, members: bool = False, no_undo: bool = False
) -> Histogram:
    """How a day's winning times are spread."""
    return histogram(daily_named(date, timezone.now()), ranks.Scope(members, no_undo))


@router.get("/leaderboards/daily/{date}/csv")
def daily_csv(
    request: HttpRequest, date: str, members: bool = False, no_undo: bool = False
) -> FileResponse:
    """The whole board as a spreadsheet."""
    return spreadsheets.daily_csv(
        request, daily_named(date, timezone.now()), ranks.Scope(members, no_undo)
    )


@router.get("/leaderboards/standings/{period}", response=standings.Standings)
def period_standings(request: HttpRequest, period: str, page: Page = 1) -> standings.Standings:
    """Points from daily placings. The period is week, month, all, 2027-W01 or 2027-01."""
    return standings.standings(
        standings.period_named(period, timezone.now()), viewer(request), page
    )


@router.get("/leaderboards/standings/{period}/csv")
def standings_csv(request: HttpRequest, period: str) -> FileResponse:
    """The whole table as a spreadsheet."""
    return spreadsheets.standings_csv(request, standings.period_named(period, timezone.now()))


@router.get("/calendar/{period}", response=list[calendar.Day])
def dailies_in(request: HttpRequest, period: str) -> list[calendar.Day]:
    """The dailies of a month or week that have opened."""
    now = timezone.now()
    return calendar.days_in(standings.period_named(period, now), viewer(request), now)


@router.post("/daily/{date}/practice", response=Created)
def practise(request: HttpRequest, date: str) -> Created:
    """An unranked game on a day's deal."""
    now = timezone.now()
    daily = daily_named(date, now)
    return Created(id=practise_daily(viewer_or_new_guest(request), daily, now).public_id)
