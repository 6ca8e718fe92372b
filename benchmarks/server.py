"""`make bench`: real games over real sockets, against the product and two baselines."""

import argparse
import asyncio

from benchmarks import arrivals, crowds, moves
from benchmarks.rig import DATABASES, rig

_ON_FRESH_SERVERS = {
    "visit": arrivals.first_visit,
    "arrival": arrivals.arrival,
    "reconnect": moves.reconnecting,
    "crowd": crowds.crowd,
    "midnight": crowds.midnight,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["moves", *_ON_FRESH_SERVERS])
    options = parser.parse_args()
    met = []
    if options.only in (None, "moves"):
        for database in DATABASES:
            with rig(database) as servers:
                met.append(asyncio.run(moves.compare(servers, database)))
    for name, measure in _ON_FRESH_SERVERS.items():
        if options.only in (None, name):
            with rig("PostgreSQL", (100, 30, 0) if name == "arrival" else None) as servers:
                met.append(asyncio.run(measure(servers)))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
