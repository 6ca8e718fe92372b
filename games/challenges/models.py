from django.conf import settings
from django.db import models
from django.db.models import F, Q

from games.models import Game, new_public_id


class Challenge(models.Model):
    """A game whose deal anyone with the link may play, once the game is over."""

    # Separate from the game's id, which would give access to its replay.
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # The sender had played the deal before, or could see a ghost's table.
    knew_deal = models.BooleanField(default=False)
    # Only a challenge that has no match is ever withdrawn.
    is_withdrawn = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.public_id}"


class Match(models.Model):
    """One player's single try at a challenge. The winner is computed from the two games."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="matches", db_index=False)
    # Denormalised from the two games, so that an index finds a player's matches.
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The taker had played the deal before.
    knew_deal = models.BooleanField(default=False)
    # The challenge with which either player challenged the other back.
    rematch = models.OneToOneField(Challenge, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_try_at_a_challenge", fields=["challenge", "taker"]),
            models.CheckConstraint(name="a_match_takes_two", condition=~Q(sender=F("taker"))),
        ]

    def __str__(self) -> str:
        return f"Match in game {self.pk}"
