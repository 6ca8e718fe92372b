from django.db import models

from games.models import Game


class OfflineGame(models.Model):
    """The idempotency key that a browser gave a game, so that repeated uploads store it once."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="offline")
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"Offline game {self.pk}"
