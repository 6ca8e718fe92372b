from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q

from friends.models.leagues import League
from games.engine import RULE_SETS, RuleSet
from games.models import Race, new_public_id


class Event(models.Model):
    """A series of races. The phase is derived from the times of the event and its rounds."""

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id)
    # Cleared when the event ends, so that few codes are valid at once.
    code = models.CharField(max_length=6, unique=True, null=True)  # noqa: DJ001
    name = models.CharField(max_length=40)
    # The event's results outlive both its organiser and its league.
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="own_events"
    )
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="events")
    rules = models.CharField(max_length=32)
    difficulty = models.CharField(max_length=16)
    round_count = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField()
    starts_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    # For a weekly event, the start time in `time_zone`. Next week's event inherits it.
    weekly_at = models.TimeField(null=True)
    # The next round's seed, chosen ahead so that starting never waits for the solver.
    next_seed = models.CharField(max_length=64, blank=True)
    # How many times the organiser has edited the event.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    is_locked = models.BooleanField(default=False)
    is_paused = models.BooleanField(default=False)
    # Delays the next automatic countdown, after a pause or when a player leaves mid-round.
    not_before = models.DateTimeField(null=True)
    is_cancelled = models.BooleanField(default=False)
    # Set when the event is first found to be over, which may be after its last round ended.
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(name="open_events", fields=["starts_at"], condition=Q(ended_at=None))
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/events/{self.public_id}"

    @property
    def rule_set(self) -> RuleSet:
        return RULE_SETS[self.rules]

    @property
    def local_start(self) -> datetime:
        """The start in the organiser's time zone."""
        return self.starts_at.astimezone(ZoneInfo(self.time_zone))


class Entrant(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="entries"
    )
    # A deleted or merged player's results by round, kept so that nobody behind them moves up.
    kept_runs = models.JSONField(default=dict)
    # A removed player's row is kept to stop them from rejoining.
    is_removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry", fields=["event", "player"])]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    race = models.OneToOneField(Race, models.PROTECT, related_name="round")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_round", fields=["event", "number"])]

    def __str__(self) -> str:
        return f"Round {self.number} of event {self.event_id}"
