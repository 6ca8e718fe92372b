from django.db import models
from django.db.models import Q

from games.models import Game


class Ghost(models.Model):
    """What a game is raced against: a finished game, or else a line of the solver's."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # When its player leaves the site, the race becomes plain practice.
    rival = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    line = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_ghost_is_a_game_or_a_line",
                condition=Q(rival__isnull=False, line="") | (Q(rival=None) & ~Q(line="")),
            )
        ]

    def __str__(self) -> str:
        return f"Ghost in game {self.pk}"
