"""The moments at which a stock might be dealt."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from games.solver.layouts import DEAL, Fits, Identity, Layout, Step, after, identity, steps
from games.solver.reach import dead_end


class Moment(NamedTuple):
    line: tuple[Step, ...]
    layout: Layout


def moments(fits: Fits, start: Layout, chance: random.Random) -> Iterator[Moment]:
    """Every position that dealing the stock can lead to, except after a proved dead end."""
    seen: set[Identity] = set()
    ways = [Moment((), start)]
    while ways:
        line, layout = ways.pop()
        if line:
            layout = after(fits, layout, line[-1])
        if (key := identity(layout)) in seen:
            continue
        seen.add(key)
        if line[-1:] == (DEAL,):
            yield Moment(line, layout)
        elif not dead_end(fits, layout):
            # A stack, so the order tried is: the deal, tidying moves, a King's change of pile.
            found = [
                (s == DEAL, layout.astray >> s[0] & 1, chance.random(), s)
                for s in steps(fits, layout)
            ]
            ways += [Moment((*line, step), layout) for *_, step in sorted(found)]
