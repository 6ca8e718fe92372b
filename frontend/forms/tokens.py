"""The form that makes a token."""

import secrets

from django import forms

from accounts.models import MAX_TOKEN_NAME_LENGTH
from frontend.forms.account import AccountForm


class TokenForm(AccountForm):
    name = forms.CharField(
        label="What is it for?",
        max_length=MAX_TOKEN_NAME_LENGTH,
        help_text="Only you see this name.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    play = forms.BooleanField(label="Let it play as me", required=False)

    def once(self) -> str:
        """Differs each time that the form is shown, so that a reload can be recognised."""
        return secrets.token_hex(16)
