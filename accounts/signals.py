"""Signals for other apps, sent inside the transaction that makes the change."""

from django.dispatch import Signal

changed = Signal()
"""Sent when `player`'s name, account status or settings change, or a login or token ends."""
