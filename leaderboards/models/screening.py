"""What `leaderboards.screening.copies` compares wins with, and what it found."""

from django.db import models

from games.models import DailyDeal, Game


class Trace(models.Model):
    """The best line of a game on a contested deal, or a line of the solver's. Kept for that day."""

    daily = models.ForeignKey(DailyDeal, models.CASCADE, related_name="+")
    # It outlasts its game, with nothing of the player's, or a scout would just delete theirs.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="trace")
    is_solvers = models.BooleanField(default=False)
    line = models.TextField()
    # As `games.solver.likeness.as_bits` gives them, in hexadecimal.
    placings = models.CharField(max_length=52)
    reached_at = models.DateTimeField()
    # How long the game's log was, and when.
    seq = models.PositiveIntegerField()
    traced_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Trace {self.pk}"


class Resemblance(models.Model):
    """The earlier line that a held win repeats."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="resemblance")
    original = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    is_solvers = models.BooleanField()
    line = models.TextField()
    percent = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.percent}% alike"
