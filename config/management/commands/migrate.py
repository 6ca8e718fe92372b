from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from config.upkeep.migrating import migrating


class Command(migrate.Command):
    """Django's `migrate`, with the same lock, pre-upgrade copy and checks as `serve`."""

    def execute(self, *args: Any, **options: Any) -> None:
        only_reads = options["plan"] or options["check_unapplied"]
        with nullcontext() if only_reads else migrating():
            super().execute(*args, **options)
