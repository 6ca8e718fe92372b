"""A league's day and week as rows of a spreadsheet, with a row for every member."""

import datetime as dt

from accounts.models import Player
from friends.leagues.attendance import attendance_at
from friends.leagues.weeks import week_table
from friends.models import League
from games.models import DailyDeal
from leaderboards import settling
from leaderboards.daily import ranks
from leaderboards.standings.tables import days_of

Sheet = list[list[object]]

_STATUSES = ("won", "playing", "played", "absent")


def day_sheet(
    league: League, daily: DailyDeal, now: dt.datetime, reader: Player | None, *, proven: bool
) -> Sheet:
    """With `proven`, a win that is not proven has no rank and no time."""
    settling.freshen(reader)
    entries = ranks.board(daily, 1, ranks.Scope(proven=proven, league_id=league.pk)).entries
    listed = {entry.name for entry in entries}
    others = [each for each in attendance_at(league, daily, now) if each.name not in listed]
    others.sort(key=lambda each: _STATUSES.index(each.status))
    sheet: Sheet = [
        ["rank", "name", "status", "time_ms", "moves", "undos", "game", "proven"],
        *([x.rank, x.name, "won", x.time_ms, x.moves, x.undos, x.game, x.proven] for x in entries),
    ]
    for each in others:
        sheet.append([None, each.name, each.status, *[None] * 5])
    return sheet


def week_sheet(league: League, period: str, reader: Player | None) -> Sheet:
    """A day's cell has its points, and is empty for a member who did not start."""
    monday, _ = days_of(period)
    dates = [monday + dt.timedelta(days=offset) for offset in range(7)]
    sheet: Sheet = [["rank", "name", "points", "wins", "started", *dates]]
    for row in week_table(league, period, reader).entries:
        rank = row.rank if row.points else None
        sheet.append([rank, row.name, row.points, row.wins, sum(row.started), *row.scores()])
    return sheet
