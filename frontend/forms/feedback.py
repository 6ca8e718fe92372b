"""What a player writes to the moderators."""

from typing import Any

from django import forms
from django.utils.text import normalize_newlines

from moderation.models import MAX_FEEDBACK, Feedback


class _Lines(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Normalises newlines: a browser counts one as a single character, but sends CRLF."""
        return normalize_newlines(super().to_python(value) or "")


class FeedbackForm(forms.Form):
    kind = forms.ChoiceField(
        choices=Feedback.Kind.choices,
        initial=Feedback.Kind.ODD,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose what kind it is."),
    )
    text = _Lines(
        label="What happened, or what would you like?",
        help_text="The moderators read this, with your name. They can\u2019t answer here.",
        max_length=MAX_FEEDBACK,
        widget=forms.Textarea({"rows": "4"}),
        error_messages={
            "required": "Write a few words first.",
            "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d.",
        },
    )
