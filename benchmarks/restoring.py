"""`make bench-restoring`: the CPU that `restore` takes to load an old site into PostgreSQL."""

import argparse
import resource
import subprocess
import time

from benchmarks.rig import rig
from tests.support.processes import MANAGE, Postgres, Site, clean_environment


def _run(site: Site, *command: str) -> str:
    environment = clean_environment(**site.settings)
    return subprocess.check_output([*MANAGE, *command], env=environment, text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    history = parser.parse_args().players, 3 * 365, 0
    with rig("SQLite", history) as old, Postgres(durable=True) as postgres:
        old.product.stop()
        _run(old.product, "backup", backup := str(old.product.folder / "site.jsonl"))
        with Site(DATABASE_URL=postgres.start().new_database()) as new:
            before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
            print(_run(new, "restore", backup).partition(". ")[0])
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu_s = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{cpu_s:.0f} s of the command's CPU, and {time.perf_counter() - began:.0f} s in all")


if __name__ == "__main__":
    main()
