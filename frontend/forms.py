"""The two ways to begin a practice game. Each yields the record to start from."""

from typing import Any

from django import forms

from games.actions.practice import random_record
from games.engine import MAX_RECORD_BYTES, RULE_SETS, Record, RecordError, read_record

__all__ = ["DealForm", "RecordForm"]

VERBATIM = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}


class _StartForm(forms.Form):
    game_record: Record

    def refuse(self, field: str, message: str) -> None:
        self.add_error(field, message)
        # On a phone the field may be a screen or two down.
        self.fields[field].widget.attrs["autofocus"] = True


class DealForm(_StartForm):
    rules = forms.ChoiceField(
        choices=[(rules.name, rules.title) for rules in RULE_SETS.values()],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a rule set."),
    )
    seed = forms.CharField(
        label="Seed (optional)",
        help_text="Any text. The same seed always gives the same deal; none gives a random one.",
        required=False,
        widget=forms.TextInput(VERBATIM),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            rules, seed = RULE_SETS[self.cleaned_data["rules"]], self.cleaned_data["seed"]
            try:
                self.game_record = Record.seeded(rules, seed) if seed else random_record(rules)
            except RecordError as error:
                self.refuse("seed", str(error))
        return self.cleaned_data


class RecordForm(_StartForm):
    record = forms.CharField(
        label="Paste a record",
        help_text="You play on from its last move, under the rules that it names, or else Classic.",
        required=False,
        # Stripping would drop leading blank lines, and errors would name the wrong line.
        strip=False,
        widget=forms.Textarea(
            VERBATIM | {"rows": "5", "placeholder": "Rules: classic\nSeed: case-0\nMoves: 3S>8"}
        ),
    )
    file = forms.FileField(label="Or choose a file", required=False)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            upload, text = self.cleaned_data["file"], self.cleaned_data["record"]
            if upload and text.strip():
                self.refuse("record", "There is both a pasted record and a file. Give only one.")
            elif upload:
                self._read("file", upload.read(MAX_RECORD_BYTES + 1))
            elif text.strip():
                self._read("record", text)
            else:
                self.refuse("record", "Paste a record here, or choose a file below.")
        return self.cleaned_data

    def _read(self, field: str, source: str | bytes) -> None:
        try:
            self.game_record = read_record(source)
        except RecordError as error:
            self.refuse(field, str(error))
