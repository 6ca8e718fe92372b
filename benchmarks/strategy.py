"""Measures the advice on the page "How to win", and fails unless the page has these figures.

Every player gets the same `classic` deals, winnable or not, so a gain is a paired difference.
The advice was chosen on other deals.
"""

import argparse
import json
import random
import sys
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from math import sqrt
from statistics import NormalDist, fmean, stdev

from benchmarks.strategy_habits import HABITS
from benchmarks.strategy_player import CLASSIC, FITS, game
from frontend.strategy.figures import FILE, Figures, Gain, figures
from games.engine import Position, deal_of
from games.solver.layouts import Layout, is_cleared, layout_of

ADVICE = ("turn_cards", "keep_piles", "keep_aces_covered", "mind_suits")
"""In order of precedence."""
POPULAR = ("empty_piles", "big_groups", "reserve_first")
DEALS = 3000
_FINGERPRINT_DEALS = 10
_Z = NormalDist().inv_cdf(0.975)


@cache
def dealt(number: int) -> Layout:
    return layout_of(FITS, Position.dealt(CLASSIC, deal_of(f"strategy-report-{number}")))


def ending(names: Sequence[str], number: int) -> Layout:
    layout = dealt(number)
    played = list(game([HABITS[name] for name in names], layout, random.Random(number)))
    return played[-1][1] if played else layout


@cache
def wins(names: tuple[str, ...], deals: int) -> tuple[bool, ...]:
    return tuple(is_cleared(ending(names, number)) for number in range(deals))


def gain(before: Sequence[bool], after: Sequence[bool]) -> Gain:
    differences = [100 * (new - old) for old, new in zip(before, after, strict=True)]
    margin = _Z * stdev(differences) / sqrt(len(differences))
    return {
        "wins": round(100 * fmean(after), 2),
        "points": round(fmean(differences), 2),
        "margin": round(margin, 2),
    }


def _without(name: str) -> tuple[str, ...]:
    return tuple(other for other in ADVICE if other != name)


def fingerprint() -> str:
    """A hash that changes if any measured player's play does. It is quick enough for a test."""
    players = [(), ADVICE, *((name,) for name in ADVICE + POPULAR)]
    endings = (
        ending(names, number).piles for names in players for number in range(_FINGERPRINT_DEALS)
    )
    return sha256(b"".join(endings)).hexdigest()[:16]


def measure(deals: int) -> Figures:
    def won(*names: str) -> tuple[bool, ...]:
        return wins(names, deals)

    return {
        "deals": deals,
        "careless": round(100 * fmean(won()), 2),
        "together": gain(won(), won(*ADVICE)),
        "alone": {name: gain(won(), won(name)) for name in ADVICE + POPULAR},
        "among": {name: gain(won(*_without(name)), won(*ADVICE)) for name in ADVICE},
        "fingerprint": fingerprint(),
    }


def _said(found: Gain) -> str:
    return f"{found['wins']:5.1f}% {found['points']:+5.1f} ± {found['margin']:.1f}"


def _print_figures(found: Figures) -> None:
    print(f"Wins in {found['deals']:,} deals, and gains in points with 95% intervals")
    print(f"{'careless':20}{found['careless']:5.1f}%")
    print(f"{'all the advice':20}{_said(found['together'])}")
    print(f"{'':20}{'alone':21}among the rest")
    for name, alone in found["alone"].items():
        among = _said(found["among"][name]) if name in ADVICE else ""
        print(f"{name:20}{_said(alone):21}{among}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the figures on the page")
    options = parser.parse_args()
    found = measure(DEALS)
    _print_figures(found)
    if options.write:
        FILE.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")
    elif found != figures():
        sys.exit("The page shows other figures. Renew them with --write.")


if __name__ == "__main__":
    main()
