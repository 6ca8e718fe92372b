from django.conf import settings
from django.db import models
from django.db.models import F, Q

from games.models import Game, new_public_id


class Challenge(models.Model):
    """A game that its player offers to whoever has the link, once it is over."""

    # Not the game's own, which would open its replay.
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # Its player had played the deal before, or had a ghost's table in view.
    knew_deal = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.public_id}"


class Match(models.Model):
    """One friend's one try at a challenge. Who won follows from the two games."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="matches", db_index=False)
    # The players of the two games again, so that a player's matches are found by index.
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The taker had played the deal before.
    knew_deal = models.BooleanField(default=False)
    # With which either of the two challenged the other back.
    rematch = models.OneToOneField(Challenge, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_try_at_a_challenge", fields=["challenge", "taker"]),
            models.CheckConstraint(name="a_match_takes_two", condition=~Q(sender=F("taker"))),
        ]

    def __str__(self) -> str:
        return f"Match in game {self.pk}"
