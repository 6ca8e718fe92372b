"""What a losing move teaches: why it loses, where it leads, and what would have kept the win."""

import random
from typing import NamedTuple

from games.engine import Position, RuleSet, State
from games.solver.layouts import (
    DEAL,
    Fits,
    Layout,
    Step,
    after,
    fits_of,
    layout_of,
    spelled_line,
    step_of,
    steps,
)
from games.solver.reach import dead_end
from games.solver.reasons import Reason, left_over, why_lost
from games.solver.search import search
from games.solver.verdicts import GLANCE, decide, solve

_PLAYOUTS = 8
_ENOUGH = 12
"""After this many moves, a consequence ends as soon as some card is stuck for good."""
_SHORTER_TRIES = 8


class Loss(NamedTuple):
    reason: Reason
    consequence: tuple[str, ...]
    """Natural moves from the lost position, until none is left or the point is made."""


def loss_after(rules: RuleSet, position: Position, move: str) -> Loss:
    """Explains a move that is known to lose from this position."""
    lost = State.at(rules, position).play(move)
    line = _natural_line(fits_of(rules), lost.position)
    if reason := why_lost(rules, lost.position, move):
        return Loss(reason, line)
    end = lost.play_all(line).position
    later = why_lost(rules, end, move)
    stranded = later.cards if later else left_over(fits_of(rules), end)
    return Loss(Reason("searched", stranded[:1]), line)


def keeping_move(rules: RuleSet, position: Position, stuck: str | None = None) -> str | None:
    """A move that is proved to keep the win.

    Prefers a move of the `stuck` card, which best shows what was overlooked, then a natural one.
    """
    state, fits = State.at(rules, position), fits_of(rules)
    layout, legal = layout_of(fits, position), state.legal_moves()
    natural = _tidying(fits, layout)
    apt = [move for move in legal if move[:2] == stuck]
    apt += [move for move in legal if move not in apt and step_of(position, move) in natural]
    for move in apt:
        if solve(rules, state.play(move).position, GLANCE).verdict == "winnable":
            return move
    # The first line found may begin with a move that achieves nothing.
    others = [search(fits, layout, GLANCE, seed) for seed in range(1, _SHORTER_TRIES + 1)]
    lines = [each.moves for each in (decide(rules, position), *others) if each.moves]
    return min(lines, key=len)[0] if lines else None


def _tidying(fits: Fits, layout: Layout) -> list[Step]:
    """The moves that put a card in place or turn one up. Failing those, dealing the stock."""
    piles, _, _, face_down, astray = layout
    every = steps(fits, layout)
    found = [
        (card, target)
        for card, target in every
        if astray >> card & 1 or (card in piles and face_down >> piles[piles.find(card) - 1] & 1)
    ]
    return found or [step for step in every if step == DEAL]


def _natural_line(fits: Fits, position: Position) -> tuple[str, ...]:
    """The shortest of a few natural lines. If no move is natural, any one move."""
    start, chance = layout_of(fits, position), random.Random(0)
    forward = fits._replace(take_backs=False)
    lines = []
    for _ in range(_PLAYOUTS):
        layout, line = start, list[Step]()
        while choices := _tidying(forward, layout):
            line.append(chance.choice(choices))
            layout = after(fits, layout, line[-1])
            if len(line) >= _ENOUGH and dead_end(fits, layout):
                break
        lines.append(line)
    shortest, idle = min(lines, key=len), steps(forward, start) or steps(fits, start)
    return spelled_line(fits, start, shortest or idle[:1])
