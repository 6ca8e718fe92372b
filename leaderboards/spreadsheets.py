"""Boards and standings as CSV files."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from games.models import DailyDeal
from leaderboards import ranks, scoring, standings
from leaderboards.points import ranks_of

MAX_ROWS = 100_000


def daily_csv(daily: DailyDeal, scope: ranks.Scope) -> HttpResponse:
    columns = ("player__name", "time_ms", "moves", "undos", "public_id")
    rows = list(ranks.wins(daily, scope).values_list(*columns)[:MAX_ROWS])
    return _ranked_csv(str(daily.date), ("name", "time_ms", "moves", "undos", "game"), rows)


def standings_csv(period: str) -> HttpResponse:
    scoring.catch_up()
    rows = list(standings.table_of(period).values_list("player__name", "points", "wins")[:MAX_ROWS])
    return _ranked_csv(period, ("name", "points", "wins"), rows)


def as_text(cell: str) -> str:
    """A spreadsheet would run a formula, and turn "007", "3-4" or "TRUE" into something else."""
    is_plain = cell[:1].isalpha() and cell.upper() not in ("TRUE", "FALSE")
    return cell if is_plain else f"'{cell}"


def _ranked_csv(
    title: str, header: Iterable[str], rows: Sequence[Sequence[object]]
) -> HttpResponse:
    """Each row begins with a name and the value that it is ranked by."""
    disposition = content_disposition_header(True, f"farmers-wife-{title}.csv")
    response = HttpResponse(
        content_type="text/csv; charset=utf-8", headers={"Content-Disposition": disposition}
    )
    # Without the mark, Excel reads the names as Windows-1252.
    response.write("\ufeff")
    writer = csv.writer(response)
    writer.writerow(["rank", *header])
    for rank, (name, *rest) in zip(ranks_of([row[1] for row in rows]), rows, strict=True):
        writer.writerow([rank, as_text(str(name)), *rest])
    return response
