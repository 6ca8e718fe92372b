"""The formula of the standings. Stored points follow it, so a change needs a migration."""

import datetime as dt
from collections.abc import Iterable

TIERS = ((1, 100), (2, 80), (3, 70), (5, 60), (10, 50), (25, 40), (100, 30), (250, 20), (1000, 15))
"""Each tier's last rank and points. A new win pushes at most one rank out of each tier."""
ANY_WIN = 10
DAYS_IN_A_WEEK = 5
"""Only a player's best five days count in a week."""
ALL_TIME = "all"


def points_for(rank: int) -> int:
    return next((points for last, points in TIERS if rank <= last), ANY_WIN)


def week_of(date: dt.date) -> str:
    year, week, _ = date.isocalendar()
    return f"{year:04}-W{week:02}"


def month_of(date: dt.date) -> str:
    return f"{date.year:04}-{date.month:02}"


def periods_of(date: dt.date) -> tuple[str, str, str]:
    return week_of(date), month_of(date), ALL_TIME


def total_of(period: str, days: Iterable[int]) -> int:
    return sum(sorted(days, reverse=True)[: DAYS_IN_A_WEEK if "W" in period else None])
