"""What `accounts` announces to the apps above it. Each is sent inside the change's transaction."""

from django.dispatch import Signal

locking = Signal()
"""A merge or deletion is about to lock its players. Take now any lock that must come first."""

merging = Signal()
"""`guest` is about to be deleted, and all that is theirs must pass to `member`."""

deleting = Signal()
"""`player` is about to be deleted."""

exporting = Signal()
"""Add what is stored about `player` to `files`, a dict from file names to text."""

changed = Signal()
"""`player` has a new name or kind, or has lost a login."""
