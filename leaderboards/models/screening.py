"""What `leaderboards.screening.copies` compares wins with, and what it found."""

from django.db import models

from games.models import DailyDeal, Game


class Trace(models.Model):
    """A game's best line on a contested deal, or a solver's line. Kept only for that day."""

    daily = models.ForeignKey(DailyDeal, models.CASCADE, related_name="+")
    # Kept anonymously after its game is deleted, or a cheat could scout a deal and erase that.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="trace")
    is_solvers = models.BooleanField(default=False)
    line = models.TextField()
    # The line's placings, from `games.solver.likeness.as_bits`, in hexadecimal.
    placings = models.CharField(max_length=52)
    reached_at = models.DateTimeField()
    # The length of the game's log at `traced_at`.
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
