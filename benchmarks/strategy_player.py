"""The careless player of games/solver/careless.py, with habits that choose among its moves."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from games.engine import RULE_SETS
from games.solver.careless import LONGEST_GAME
from games.solver.layouts import BIT, EDGE, FOUNDATION, Layout, Step, after, fits_of, steps

CLASSIC = RULE_SETS["classic"]
FITS = fits_of(CLASSIC)._replace(take_backs=False)
BACK = FOUNDATION + 1
"""Any face-down card."""


class Sight(NamedTuple):
    """The part of the position that a habit may see."""

    piles: bytes
    """As in a `Layout`, but with `BACK` for each face-down card."""
    reserve: bytes
    collected: bytes
    loose: int
    """Face-up cards that are not in place."""


class Move(NamedTuple):
    card: int
    target: int
    group: bytes
    """The card and all that it carries."""
    left: bytes
    """The cards left behind in the source pile or the reserve."""


Habit: TypeAlias = Callable[[Sight, Move], int]
"""How much the player likes a move. Only the order matters."""


@lru_cache(maxsize=64)
def _backs(face_down: int) -> bytes:
    return bytes(BACK if face_down >> value & 1 else value for value in range(256))


def sight_of(layout: Layout) -> Sight:
    piles = layout.piles.translate(_backs(layout.face_down))
    loose = layout.astray & ~layout.face_down
    at = piles.find(BACK) if layout.face_down else -1
    while at >= 0:
        if piles[at + 1] != BACK:
            loose |= BIT[piles[at + 1]]
        at = piles.find(BACK, at + 1)
    return Sight(piles, layout.reserve, b"".join(layout.foundations), loose)


def move_of(sight: Sight, step: Step) -> Move:
    card, target = step
    piles = sight.piles
    if (at := piles.find(card)) < 0:
        return Move(card, target, bytes([card]), sight.reserve[:-1])
    group, left = piles[at : piles.find(EDGE, at)], piles[piles.rfind(EDGE, 0, at) + 1 : at]
    return Move(card, target, group, left)


def open_steps(sight: Sight, layout: Layout) -> list[Step]:
    """The moves that put a card in place or, failing those, all the others."""
    found = steps(FITS, layout)
    return [step for step in found if sight.loose & BIT[step[0]]] or found


def preferred(habits: Sequence[Habit], sight: Sight, choices: list[Step]) -> list[Step]:
    """The best choices. Each habit breaks the ties that the earlier habits leave."""
    if not habits or len(choices) < 2:
        return choices
    moves = [move_of(sight, step) for step in choices]
    for habit in habits:
        likings = [habit(sight, move) for move in moves]
        most = max(likings)
        moves = [move for move, liking in zip(moves, likings, strict=True) if liking == most]
        if len(moves) == 1:
            break
    return [(move.card, move.target) for move in moves]


def game(
    habits: Sequence[Habit], layout: Layout, chance: random.Random
) -> Iterator[tuple[Step, Layout]]:
    """Plays a game with no undo, take-back or repeated position. Ties are broken at random."""
    seen = {layout}
    for _ in range(LONGEST_GAME):
        sight = sight_of(layout)
        choices = open_steps(sight, layout)
        while choices:
            best = preferred(habits, sight, choices)
            step = best[int(chance.random() * len(best))]
            if (following := after(FITS, layout, step)) not in seen:
                break
            choices.remove(step)
        else:
            return
        seen.add(layout := following)
        yield step, layout
