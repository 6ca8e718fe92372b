"""What the worst input costs the server: CPU for each request, and memory after them all."""

import sys
import time

from benchmarks.rig import cpu_us, report
from tests.security.hostile import Probe
from tests.security.walk import Walk
from tests.support.processes import Site

MOST_MS = 50
MOST_KEPT_MB = 20
_RETRIED, _RETRIES, _SHOWN = 40, 4, 8
# Daphne frees finished requests once a second.
_SETTLE_S = 2


def _cpu_ms(walk: Walk, probe: Probe) -> float:
    before = cpu_us(walk.site)
    walk.send(probe)
    return (cpu_us(walk.site) - before) / 1000


def _settled_mb(walk: Walk) -> float:
    time.sleep(_SETTLE_S)
    return float(walk.megabytes("VmRSS"))


def main() -> int:
    with Site(RATE_LIMITS="off") as site:
        walk = Walk(site.deal_today())
        site.start()
        probes = list(walk.probes())
        at_rest = _settled_mb(walk)
        costs = [(_cpu_ms(walk, probe), probe) for probe in probes]
        level = _settled_mb(walk)
        for probe in probes:
            walk.send(probe)
        kept = _settled_mb(walk) - level

        # A request may have paid for a template's first use, or for a job that ran beside it.
        costs.sort(key=lambda cost: -cost[0])
        medians = [
            (
                sorted([first, *(_cpu_ms(walk, probe) for _ in range(_RETRIES))])[_RETRIES // 2],
                probe,
            )
            for first, probe in costs[:_RETRIED]
        ]
        medians.sort(key=lambda cost: -cost[0])

    sent_mb = sum(len(probe.body or probe.path) for probe in probes) / 2**20
    print(f"{len(probes):,} requests, {sent_mb:.0f} MB. The costliest, in ms of CPU:")
    for cost, probe in medians[:_SHOWN]:
        print(f"{cost:6.1f}  {probe.label}")
    worst = medians[0][0]
    memory = f"{at_rest:.0f} MB at rest, {level:.0f} after one walk, {kept:+.0f} after another"
    met = [
        report(f"at most {MOST_MS} ms of CPU", f"{worst:.0f} ms", worst <= MOST_MS),
        report("memory returns to its level", memory, kept <= MOST_KEPT_MB),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
