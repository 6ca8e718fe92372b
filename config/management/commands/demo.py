from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from config.upkeep import demo
from config.upkeep.migrating import migrate
from core.refusals import Refusal
from games import solving


class Command(BaseCommand):
    help = "Fill a database that has no games with simulated players and two weeks of their games."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        self.stdout.write("Dealing and playing...")
        try:
            players, games = demo.fill(timezone.now())
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        finally:
            solving.stop()
        self.stdout.write(
            f"Added {players} simulated players and {games} games. See them: farmers-wife serve"
        )
