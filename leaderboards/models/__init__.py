from games.ghosts.models import Ghost
from leaderboards.models.ladder import Band, Rung
from leaderboards.models.leagues import League, Membership
from leaderboards.models.moderation import Decision, Report
from leaderboards.models.screening import Resemblance, Trace
from leaderboards.models.standings import Standing, Tally

__all__ = [
    "Band",
    "Decision",
    "Ghost",
    "League",
    "Membership",
    "Report",
    "Resemblance",
    "Rung",
    "Standing",
    "Tally",
    "Trace",
]
