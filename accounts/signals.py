"""What `accounts` announces to the apps above it, inside the change's transaction."""

from django.dispatch import Signal

changed = Signal()
"""`player` has a new name or kind, or has lost a login."""
