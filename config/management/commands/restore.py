import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from config.environment import SetupError
from config.upkeep import backups
from config.upkeep.snapshots import naming_failures


class Command(BaseCommand):
    help = "Fill a database that has no players from a backup of either database, and migrate it."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="what `backup` wrote, or - for standard input")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="go on under another secret key, which logs everyone out",
        )

    def handle(self, *args: Any, file: str, new_key: bool, **options: Any) -> None:
        try:
            with (
                naming_failures(),
                sys.stdin.buffer if file == "-" else Path(file).open("rb") as source,
            ):
                rows = backups.restore(_with_progress(source), new_key=new_key)
        except OSError as error:
            raise SetupError(f"{file} can't be read: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows:,} rows. Check them: farmers-wife verify")


def _with_progress(source: IO[bytes]) -> Iterator[bytes]:
    """The file's lines, with a progress bar if standard error is a terminal."""
    size = os.fstat(source.fileno()).st_size or None
    with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        while lines := source.readlines(2**20):
            yield from lines
            bar.update(sum(map(len, lines)))
