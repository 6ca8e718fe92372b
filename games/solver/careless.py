"""A careless player, whose results measure how hard a deal is."""

import random
from collections.abc import Iterator

from games.solver.layouts import DEAL, Fits, Layout, Step, after, steps, stock_of

LONGEST_GAME = 300


def careless_game(
    fits: Fits, layout: Layout, chance: random.Random
) -> Iterator[tuple[Step, Layout]]:
    """Random moves, tidying ones first and then the stock, with no undo, take-back or repeat."""
    fits = fits._replace(take_backs=False)
    seen = {layout}
    for _ in range(LONGEST_GAME):
        piles, _, _, face_down, astray = layout
        tidying: list[Step] = []
        others: list[Step] = []
        for step in steps(fits, layout):
            card = step[0]
            at = piles.find(card)
            tidies = astray >> card & 1 or (step != DEAL and face_down >> piles[at - 1] & 1)
            (tidying if tidies else others).append(step)
        choices = tidying or ([DEAL] if stock_of(layout) else others)
        while choices:
            step = choices.pop(int(chance.random() * len(choices)))
            if (following := after(fits, layout, step)) not in seen:
                break
        else:
            return
        seen.add(layout := following)
        yield step, layout
