"""The site's five destinations, and the pages that belong to each."""

from typing import NamedTuple


class Place(NamedTuple):
    title: str
    icon: str
    home: str
    """The URL name of the destination's main page, in `frontend/urls.py`."""
    pages: tuple[str, ...] = ()
    """The URL names of the destination's other pages."""


PLACES = (
    Place("Today", "today", "today"),
    Place(
        "Play",
        "cards",
        "free-play",
        ("enter-deal", "sprint", "puzzles", "puzzle", "my-mistakes"),
    ),
    Place("Watch", "watch", "live", ("compare",)),
    Place(
        "Boards",
        "boards",
        "leaderboards",
        ("daily-board", "standings", "ladder", "calendar", "result", "profile"),
    ),
    Place(
        "Friends",
        "friends",
        "leagues",
        (
            *("races", "race", "challenge"),
            *("league", "league-day", "league-ladder", "league-members", "league-events"),
            *("invitation", "event", "join-event", "find-event", "new-event", "new-league-event"),
            "edit-event",
        ),
    ),
)
