"""Judges a puzzle move: whether it kept the win, and whether the player has escaped the trap."""

import random
from itertools import islice
from typing import Literal, TypeAlias

from games.engine import Position, RuleSet
from games.solver.careless import LONGEST_GAME, careless_game
from games.solver.layouts import Fits, Layout, Step, after, fits_of, layout_of, spelled, steps
from games.solver.search import search
from games.solver.verdicts import GLANCE, decide

Ruling: TypeAlias = Literal["right", "solved", "wrong", "undecided"]

ENDGAME = 12
"""The most `untidiness` of an endgame, which is solved only once careless play can't lose it."""

_CARELESS_GAMES = 12
_NEAR_MOVES = 2


def rule(rules: RuleSet, start: Position, trap: str, position: Position) -> Ruling:
    """Judges the move that reached `position`, in a puzzle where `trap` loses from `start`."""
    verdict = decide(rules, position).verdict
    if verdict != "winnable":
        return "wrong" if verdict == "unwinnable" else "undecided"
    fits = fits_of(rules)
    first, layout = layout_of(fits, start), layout_of(fits, position)
    if not untidiness(layout):
        return "solved"
    # Require progress, or a pointless move that only hid the trap would solve the puzzle.
    if untidiness(layout) >= untidiness(first):
        return "right"
    traps = {step for step in steps(fits, first) if spelled(first, step)[:2] == trap[:2]}
    horizon = LONGEST_GAME if untidiness(first) <= ENDGAME else _NEAR_MOVES
    return "right" if _is_in_danger(fits, layout, traps, horizon) else "solved"


def untidiness(layout: Layout) -> int:
    return layout.astray.bit_count() + layout.face_down.bit_count()


def natural_steps(fits: Fits, layout: Layout) -> list[Step]:
    """The moves that put a card in place or turn one up. Failing those, all but take-backs."""
    every = steps(fits._replace(take_backs=False), layout)
    work = untidiness(layout)
    return [step for step in every if untidiness(after(fits, layout, step)) < work] or every


def is_lost(fits: Fits, layout: Layout) -> bool:
    return search(fits, layout, GLANCE).verdict == "unwinnable"


def _carelessly(fits: Fits, layout: Layout, moves: int, chance: random.Random) -> Layout:
    """Where careless play stands after so many moves, or when it ends."""
    played = [following for _, following in islice(careless_game(fits, layout, chance), moves)]
    return played[-1] if played else layout


def _is_in_danger(fits: Fits, layout: Layout, traps: set[Step], horizon: int) -> bool:
    tempting = {*natural_steps(fits, layout), *traps.intersection(steps(fits, layout))}
    if any(is_lost(fits, after(fits, layout, step)) for step in tempting):
        return True
    chance = random.Random(0)
    ends = {_carelessly(fits, layout, horizon, chance) for _ in range(_CARELESS_GAMES)}
    return any(is_lost(fits, end) for end in ends)
