from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from accounts.models import Player
from config.environment import SetupError
from config.upkeep.migrating import migrate


class Command(BaseCommand):
    help = "Make a member a moderator, or with --remove an ordinary member again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the member's name on the site")
        parser.add_argument("--remove", action="store_true", help="take the role away")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        migrate()
        player = Player.named(name)
        if player is None:
            raise SetupError(f"No player is named {name}. Sign up on the site first.")
        if not remove and not player.is_active:
            raise SetupError(f"{player} is banned.")
        if not remove and not player.has_usable_password():
            raise SetupError(f"{player} has no password. Sign up on the site first.")
        player.is_staff = not remove
        player.save(update_fields=["is_staff"])
        role = "now an ordinary member." if remove else "now a moderator. The queue is at /admin/."
        self.stdout.write(f"{player} is {role}")
