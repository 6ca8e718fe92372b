from leaderboards.models.ladder import Band, Rung
from leaderboards.models.screening import Resemblance, Trace
from leaderboards.models.standings import Standing, Tally

__all__ = ["Band", "Resemblance", "Rung", "Standing", "Tally", "Trace"]
