"""`farmers-wife new-key`: switch the database to a different secret key."""

import argparse

import django

from config.upkeep.migrating import migrate
from config.upkeep.snapshots import naming_failures, require_site


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(
        prog="farmers-wife new-key",
        description="Accept SECRET_KEY, or the file secret-key, as this database's key. If that "
        "changes the key, everyone is logged out, and guests lose their games.",
    ).parse_args(arguments)
    django.setup()
    with naming_failures():
        require_site(is_current=False)
    migrate(new_key=True)
    print("The database now uses this secret key. Take a new backup.")
    return 0
