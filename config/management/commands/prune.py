from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from config.upkeep import pruning
from config.upkeep.snapshots import naming_failures, require_site


class Command(BaseCommand):
    help = "Delete guests who never moved, abandoned lobbies and expired sessions."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="only count them")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        with naming_failures():
            require_site(is_current=True)
            counts = (pruning.due if dry_run else pruning.prune)(timezone.now())
        listed = ", ".join(f"{kind} {count:,}" for kind, count in counts._asdict().items())
        self.stdout.write(f"{'Would delete' if dry_run else 'Deleted'}: {listed}.")
