"""Mistake or bad luck: a losing move, tried on other arrangements of the cards not yet seen."""

import random
from collections.abc import Collection, Iterator
from itertools import permutations
from math import factorial
from typing import Literal, NamedTuple, TypeAlias

from games.engine import Position, State
from games.engine.cards import Card
from games.solver.layouts import fits_of, layout_of
from games.solver.search import Verdict, search

Kind: TypeAlias = Literal["mistake", "risk", "bad_luck", "unclear"]

_ARRANGEMENTS = 24
_BUDGET = 700


class Luck(NamedTuple):
    kind: Kind
    unseen: int
    winnable: int
    """Arrangements, the real one included, that were winnable before the move and were decided."""
    lost: int
    """How many of those the move loses."""
    lost_by_better: int


def weigh(state: State, move: str, better: str | None, unseen: Collection[Card]) -> Luck:
    """`move` is known to lose from `state`, and `better` to keep the win."""
    winnable = lost = 1
    lost_by_better = undecided = 0
    for position in _rearranged(state.position, sorted(unseen)):
        other = State.at(state.rules, position)
        played = _verdict(other, move)
        kept = _verdict(other, better) if better else "unknown"
        before = "winnable" if "winnable" in (played, kept) else _verdict(other)
        if before == "unwinnable":
            continue
        if "unknown" in (before, played):
            undecided += 1
            continue
        winnable += 1
        lost += played == "unwinnable"
        lost_by_better += kept == "unwinnable"
    kind: Kind = "risk"
    if undecided > winnable or (winnable == 1 and len(unseen) > 1):
        kind = "unclear"
    elif lost <= lost_by_better or lost * 4 <= winnable:
        kind = "bad_luck"
    elif lost * 2 > winnable:
        kind = "mistake"
    return Luck(kind, len(unseen), winnable, lost, lost_by_better)


def _verdict(state: State, move: str | None = None) -> Verdict:
    fits = fits_of(state.rules)
    position = state.play(move).position if move else state.position
    return search(fits, layout_of(fits, position), _BUDGET).verdict


def _rearranged(position: Position, unseen: list[Card]) -> Iterator[Position]:
    """All other arrangements if there are few, and otherwise a fixed sample."""
    if factorial(len(unseen)) <= _ARRANGEMENTS:
        orders = list(permutations(unseen))[1:]
    else:
        chance = random.Random(0)
        orders = [tuple(chance.sample(unseen, len(unseen))) for _ in range(_ARRANGEMENTS - 1)]
    for order in orders:
        swap = dict(zip(unseen, order, strict=True))
        piles = tuple(tuple(swap.get(card, card) for card in pile) for pile in position.piles)
        yield position._replace(piles=piles)
