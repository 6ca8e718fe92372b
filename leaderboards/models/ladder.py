"""The ladders, as `leaderboards.ladder.rungs` keeps them."""

from django.conf import settings
from django.db import models


class Rung(models.Model):
    """A listed player's average in one rule set."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rungs", db_index=False
    )
    rules = models.CharField(max_length=32)
    average_ms = models.PositiveIntegerField()
    best_ms = models.PositiveIntegerField()
    best_game = models.CharField(max_length=16)
    sprints = models.PositiveSmallIntegerField()
    # When the oldest of its sprints stops counting.
    until = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_rung", fields=["player", "rules"])]
        indexes = [models.Index(name="rungs_by_average", fields=["rules", "average_ms", "player"])]

    def __str__(self) -> str:
        return f"{self.average_ms} ms in {self.rules}"


class Band(models.Model):
    """The number of averages in a one-second range, so that ranking needn't count every rung."""

    rules = models.CharField(max_length=32)
    second = models.PositiveSmallIntegerField()
    rungs = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_band", fields=["rules", "second"])]

    def __str__(self) -> str:
        return f"{self.rungs} at {self.second} s"
