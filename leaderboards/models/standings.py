"""Sums that would be too slow to take on every view. `standings.scoring` keeps them."""

from django.conf import settings
from django.db import models

from games.models import DailyDeal


class Tally(models.Model):
    daily = models.OneToOneField(DailyDeal, models.CASCADE, primary_key=True)
    # The number of wins on this board that have been given their points.
    scored = models.PositiveIntegerField()
    # True when a win has left this board and the wins behind it have yet to be rescored.
    is_stale = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.scored} wins"


class Standing(models.Model):
    # "2027-W01", "2027-01" or "all".
    period = models.CharField(max_length=8)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    points = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_standing", fields=["player", "period"])]
        indexes = [models.Index(name="standings_by_points", fields=["period", "-points", "player"])]

    def __str__(self) -> str:
        return f"{self.points} points in {self.period}"
