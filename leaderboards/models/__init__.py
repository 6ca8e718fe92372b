from games.ghosts.models import Ghost
from leaderboards.models.leagues import League, Membership
from leaderboards.models.moderation import Decision, Report
from leaderboards.models.standings import Standing, Tally

__all__ = ["Decision", "Ghost", "League", "Membership", "Report", "Standing", "Tally"]
