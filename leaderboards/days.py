"""From a date in an address to its daily."""

import datetime as dt

from accounts.refusals import Refusal
from games.actions.dailies import daily_on
from games.models import DailyDeal


def daily_named(text: str, now: dt.datetime) -> DailyDeal:
    try:
        date = dt.date.fromisoformat(text)
    except ValueError:
        raise Refusal(422, "bad_date", "Write the date as YYYY-MM-DD.") from None
    return daily_on(date, now)
