from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Race, new_public_id


class League(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    name = models.CharField(max_length=40)
    # Deleting or merging a player transfers their leagues first, so this doesn't cascade.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_leagues")
    # Null while the link is revoked.
    invitation = models.CharField(max_length=16, unique=True, null=True, default=new_public_id)  # noqa: DJ001
    # The secret for reading results, or null. It isn't hashed: it grants less than the invitation.
    key = models.CharField(max_length=39, unique=True, null=True)  # noqa: DJ001
    # The latest race that a member called.
    race = models.ForeignKey(Race, models.SET_NULL, null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_membership", fields=["league", "player"])]

    def __str__(self) -> str:
        return f"Membership {self.public_id}"
