from django.http import FileResponse, HttpRequest
from django.utils import timezone
from ninja import Router

from accounts.guests import viewer
from core.refusals import refuses
from core.scopes import token_scope
from leaderboards import settling, spreadsheets
from leaderboards.paging import Page
from leaderboards.standings import scoring, tables

router = Router(tags=["leaderboards"])


@router.get("/leaderboards/standings/{period}", response=tables.Standings)
@token_scope("read")
@refuses(422)
def period_standings(request: HttpRequest, period: str, page: Page = 1) -> tables.Standings:
    """Points from daily placings. The period is week, month, all, 2027-W01 or 2027-01."""
    return tables.standings(tables.period_named(period, timezone.now()), viewer(request), page)


@router.get("/leaderboards/standings/{period}/csv")
@token_scope("read")
@refuses(422, 429)
def standings_csv(request: HttpRequest, period: str) -> FileResponse:
    """The whole table as a spreadsheet."""
    period = tables.period_named(period, timezone.now())
    settling.freshen(viewer(request))
    scoring.freshen(viewer(request))
    rows = tables.table_of(period).values_list("player__name", "points", "wins")
    return spreadsheets.ranked_csv(request, period, ("name", "points", "wins"), rows)
