"""Judges a puzzle move: whether it kept the win, and whether the player has escaped the trap."""

import random
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from games.engine import Position, RuleSet, State
from games.solver.careless import LONGEST_GAME, careless_game
from games.solver.layouts import Fits, Layout, Step, after, fits_of, layout_of, spelled, steps
from games.solver.reasons import Reason, why_lost
from games.solver.search import Solution, search
from games.solver.verdicts import solve

Ruling: TypeAlias = Literal["right", "solved", "wrong", "undecided"]

GLANCE = 400
"""The budget for a quick check of a hypothetical position. A trap must be proved within it."""
ENDGAME = 12
"""The most `untidiness` of an endgame, which is solved only once careless play can't lose it."""

_BUDGETS = (2_000, 20_000, 100_000)
_CARELESS_GAMES = 12
_NEAR_MOVES = 2
_SHORTER_TRIES = 8


class Lesson(NamedTuple):
    right_move: str | None
    reason: Reason | None


def rule(rules: RuleSet, start: Position, trap: str, position: Position) -> Ruling:
    """Judges the move that reached `position`, in a puzzle where `trap` loses from `start`."""
    verdict = _decide(rules, position).verdict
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


def lesson(rules: RuleSet, position: Position, wrong_move: str | None) -> Lesson:
    """A move that keeps the win, and why the one that was played does not."""
    state = State.at(rules, position)
    reason = why_lost(rules, state.play(wrong_move).position, wrong_move) if wrong_move else None
    # Prefer a move of the stranded card, which best shows what the wrong move overlooked.
    for move in state.legal_moves():
        is_apt = reason is not None and move[:2] == reason.card
        if is_apt and solve(rules, state.play(move).position, GLANCE).verdict == "winnable":
            return Lesson(move, reason)
    fits = fits_of(rules)
    layout = layout_of(fits, position)
    # The first line found may begin with a move that achieves nothing.
    others = [search(fits, layout, GLANCE, seed) for seed in range(1, _SHORTER_TRIES + 1)]
    lines = [each.moves for each in (_decide(rules, position), *others) if each.moves]
    return Lesson(min(lines, key=len)[0] if lines else None, reason)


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


def _decide(rules: RuleSet, position: Position) -> Solution:
    # Start with mining's budget, since a larger one restarts differently and may miss its result.
    solution = solve(rules, position, GLANCE)
    for budget in _BUDGETS:
        if solution.verdict == "unknown":
            solution = solve(rules, position, budget)
    return solution
