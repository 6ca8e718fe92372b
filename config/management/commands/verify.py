from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone
from tqdm import tqdm

from config.environment import SetupError
from config.upkeep.snapshots import naming_failures, require_site, snapshot
from config.upkeep.verification import faults_of_sums, verdicts
from games.models import Game


class Command(BaseCommand):
    help = "Replay every stored game against its result. Changes nothing; exits with 1 on a fault."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        games = faults = 0
        with naming_failures():
            require_site(is_current=True)
            total = Game.objects.count()
            with tqdm(verdicts(), total=total, unit="game", leave=False, disable=None) as progress:
                for game, fault in progress:
                    games += 1
                    if fault:
                        faults += 1
                        progress.clear()
                        self.stdout.write(f"{game}: {fault}.")
                        self.stdout.flush()
            with snapshot():
                for fault in faults_of_sums(timezone.now()):
                    faults += 1
                    self.stdout.write(fault)
        if faults:
            raise SetupError(f"Games replayed: {games:,}. Faulty: {faults:,}.")
        self.stdout.write(f"Games replayed: {games:,}. Faulty: 0.")
