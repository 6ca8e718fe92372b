"""The form with which an organiser makes an event."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings

from core.refusals import Refusal
from friends.events import actions
from friends.events.zones import zone_named
from friends.names import MAX_NAME_LENGTH
from frontend.forms.play import DIFFICULTY_TITLES, RaceForm
from games.actions.deals import LEVELS
from games.engine import RULE_SETS

_FIELD_OF = {"bad_name": "name", "bad_time": "starts_at"}


class _LocalTime(forms.DateTimeField):
    """A naive datetime. The time zone comes from another field."""

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.strptime(value[:40], "%Y-%m-%dT%H:%M") if value else None  # noqa: DTZ007
        except ValueError:
            raise forms.ValidationError("Give a date and a time.") from None


class EventForm(RaceForm):
    name = forms.CharField(
        label="Name of the event",
        widget=forms.TextInput({"maxlength": MAX_NAME_LENGTH, "autocomplete": "off"}),
        error_messages={"required": "Give the event a name."},
    )
    starts_at = _LocalTime(
        label="Start",
        required=False,
        help_text="Leave this empty to start in 15 minutes.",
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    time_zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    rounds = forms.TypedChoiceField(
        choices=[(number, number) for number in range(1, actions.MAX_ROUNDS + 1)],
        coerce=int,
        initial=actions.DEFAULT_ROUNDS,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a number of rounds."),
    )
    difficulty = forms.ChoiceField(
        choices=[(d, DIFFICULTY_TITLES.get(d, d.title())) for d in ("winnable", *LEVELS)],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a difficulty."),
    )
    weekly = forms.BooleanField(label="Hold it every week at this time", required=False)

    def plan(self, league: str | None, now: datetime) -> actions.Plan | None:
        """The event's plan, or None if the form has errors."""
        if not self.is_valid():
            return None
        fields = self.cleaned_data
        try:
            zone = zone_named(fields["time_zone"] or settings.TIME_ZONE)
            starts_at = fields["starts_at"] and fields["starts_at"].replace(tzinfo=zone)
            known = {"rules": RULE_SETS[fields["rules"]], "time_zone": zone, "starts_at": starts_at}
            known["weekly"] = fields["weekly"] and league is not None
            (plan := actions.Plan(**fields | known, league=league)).check(now)
        except Refusal as refusal:
            self.refuse(_FIELD_OF[refusal.code], refusal.message)
            return None
        return plan
