import os
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from config.environment import SetupError
from config.upkeep import backups
from config.upkeep.snapshots import naming_failures
from config.upkeep.sqlite_upgrades import sync_folder


class Command(BaseCommand):
    help = "Write the whole database, as it is at one moment, to a new file. The site may be up."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a file that does not exist, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        with naming_failures(), closing(backups.lines()) as lines:
            if file == "-":
                sys.stdout.writelines(lines)
                return
            path = Path(file)
            try:
                if path.exists():
                    raise SetupError(f"{path} exists. Name a new file.")
                # mkstemp gives mode 600, and renaming last means a failure leaves no partial file.
                with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                    descriptor, draft = tempfile.mkstemp(dir=folder)
                    with os.fdopen(descriptor, "w", encoding="ascii") as output:
                        output.writelines(lines)
                        output.flush()
                        os.fsync(descriptor)
                    Path(draft).replace(path)
                sync_folder(path.parent)
            except OSError as error:
                raise SetupError(f"{path} can't be written: {error.strerror}.") from None
        if backups.holds_key():
            self.stdout.write(f"Wrote {path}. It holds the secret key, so keep it private.")
        else:
            self.stdout.write(f"Wrote {path}. Keep the secret key too: it is not in this file.")
