"""`make bench-rushes`: each rush on a fresh site, with the rate limits on."""

import argparse
import asyncio

from benchmarks.rig import DATABASES, rig
from benchmarks.rushes import rounds, solver, uploads, wins

_RUSHES = {
    "round": rounds.round_start,
    "deals": solver.easy_deals,
    "reviews": solver.reviews_and_odds,
    "wins": wins.screening,
    "uploads": uploads.uploads,
}
# Simulated wins are far quicker than people's. These values still have each one screened.
_SETTINGS = {"RATE_LIMITS": "on", "MIN_MS_PER_MOVE": "1", "UNPROVEN_MS_PER_MOVE": "0"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_RUSHES, default=_RUSHES)
    parser.add_argument("--database", nargs="+", choices=DATABASES, default=DATABASES)
    options, met = parser.parse_args(), []
    for database in options.database:
        print(database, flush=True)
        for name in options.only:
            with rig(database, None, **_SETTINGS) as servers:
                met.append(asyncio.run(_RUSHES[name](servers.product)))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
