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
        """Tells each showing of the form from the others, so that a reload makes no second token."""
        return secrets.token_hex(16)
