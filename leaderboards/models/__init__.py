from games.ghosts.models import Ghost
from leaderboards.models.events import Entrant, Event, Round
from leaderboards.models.ladder import Band, Rung
from leaderboards.models.leagues import League, Membership
from leaderboards.models.moderation import Decision, Feedback, Report
from leaderboards.models.screening import Resemblance, Trace
from leaderboards.models.standings import Standing, Tally

__all__ = [
    "Band",
    "Decision",
    "Entrant",
    "Event",
    "Feedback",
    "Ghost",
    "League",
    "Membership",
    "Report",
    "Resemblance",
    "Round",
    "Rung",
    "Standing",
    "Tally",
    "Trace",
]
