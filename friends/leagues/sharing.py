"""A league's day as text for a chat. It has names and times, and nothing of the deal."""

import datetime as dt

from django.utils.formats import date_format

from friends.leagues.attendance import Attendance
from leaderboards.daily.ranks import Entry
from leaderboards.times import time_among


def standings_text(name: str, day: dt.date, wins: list[Entry], everyone: list[Attendance]) -> str:
    times = [win.time_ms for win in wins]
    lines = [f"Farmer\u2019s Wife · {name} · {date_format(day, 'j F')}"]
    lines += [f"{win.rank}. {win.name} {time_among(win.time_ms, times)}" for win in wins]
    if to_come := [each.name for each in everyone if each.status in ("playing", "absent")]:
        lines.append(f"Still to finish: {', '.join(to_come)}")
    return "\n".join(lines)
