"""Results in words, as the entries of a feed."""

import datetime as dt
import uuid
from typing import NamedTuple

from django.utils.dateformat import format as format_date
from django.utils.text import get_text_list
from django.utils.translation import ngettext

from friends.feeds.results import PLACES, DayResult, EventPlace, EventResult
from friends.models import League
from leaderboards.times import result_time

# Never change this: entry ids derive from it, so feed readers would repost every result.
_NAMESPACE = uuid.UUID("6f1c1d0e-5b0a-4c57-9a53-0c8f7f3e2b14")


class Entry(NamedTuple):
    id: str
    title: str
    lines: list[str]
    path: str
    at: dt.datetime


def lasting_id(*facts: object) -> str:
    """A stable id. It excludes the site's address and the league's key, since both may change."""
    return uuid.uuid5(_NAMESPACE, "/".join(map(str, facts))).urn


def day_entry(result: DayResult, league: League | None = None) -> Entry:
    daily, day = result.daily, format_date(result.daily.date, "l j F Y")
    first = [win.name for win in result.wins if win.rank == 1]
    if first:
        time = result_time(result.wins[0].time_ms)
        title = f"{day}: {_listed(first)} won in {time}"
    else:
        title = f"{day}: nobody won"
    lines = [f"{win.rank}. {win.name}, {result_time(win.time_ms)}" for win in result.wins]
    if result.players is None:
        total = ngettext("{winners:,} player won.", "{winners:,} players won.", result.winners)
    else:
        total = ngettext(
            "{players} member played, and {winners} won.",
            "{players} members played, and {winners} won.",
            result.players,
        )
    lines.append(total.format(winners=result.winners, players=result.players))
    board = f"/leagues/{league.public_id}" if league else "/leaderboards"
    # The hashed seed distinguishes this site's entry from another site's for the same day.
    own_id = lasting_id("day", daily.date, daily.seed, league.public_id if league else "")
    return Entry(own_id, title, lines, f"{board}/daily/{daily.date}", result.final_at)


def event_entry(result: EventResult) -> Entry:
    first = [_name(row) for row in result.table if row.place == 1 and row.points]
    title = f"{result.name}: {_listed(first)} won" if first else f"{result.name}: nobody won"
    lines = [
        ngettext(
            "{place}. {name}, {points} point", "{place}. {name}, {points} points", row.points
        ).format(place=row.place, name=_name(row), points=row.points)
        for row in result.table[:PLACES]
    ]
    size = len(result.table)
    total = ngettext("{size} player took part.", "{size} players took part.", size)
    lines.append(total.format(size=size))
    own_id = lasting_id("event", result.id)
    return Entry(own_id, title, lines, f"/events/{result.id}", result.ended_at)


def _name(row: EventPlace) -> str:
    return f"{row.name} (program)" if row.program else row.name


def _listed(names: list[str]) -> str:
    return str(get_text_list(list(names[:PLACES]), "and"))
