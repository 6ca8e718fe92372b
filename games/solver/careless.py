"""A careless player, whose results measure how hard a deal is."""

import random
from collections.abc import Iterator

from games.solver.layouts import Fits, Layout, Step, after, steps

LONGEST_GAME = 300


def careless_game(
    fits: Fits, layout: Layout, chance: random.Random
) -> Iterator[tuple[Step, Layout]]:
    """Random moves, tidying ones first, with no undo, take-back or repeated position."""
    fits = fits._replace(take_backs=False)
    seen = {layout}
    for _ in range(LONGEST_GAME):
        piles, _, _, face_down, astray = layout
        tidying: list[Step] = []
        others: list[Step] = []
        for step in steps(fits, layout):
            card = step[0]
            at = piles.find(card)
            tidies = astray >> card & 1 or face_down >> piles[at - 1] & 1
            (tidying if tidies else others).append(step)
        choices = tidying or others
        while choices:
            step = choices.pop(int(chance.random() * len(choices)))
            if (following := after(fits, layout, step)) not in seen:
                break
        else:
            return
        seen.add(layout := following)
        yield step, layout
