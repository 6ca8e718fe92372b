from django.db import models
from django.db.models import Q

from games.models import Game


class Ghost(models.Model):
    """The opponent in a ghost race: a finished game, or else a solver's line."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # If the rival's account is deleted, the game becomes plain practice.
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
