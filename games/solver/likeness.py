"""Detects a win that copies another line on its deal, even if reordered or padded with detours.

A line is reduced to its placings: the card on which each moved card last landed.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias

from games.engine import Position, Record, RuleSet, State
from games.engine.cards import DECK, SUITS, Card, Cards
from games.engine.moves import STOCK, parse, standing
from games.solver.hints import advise
from games.solver.shortest import par_line
from games.solver.verdicts import solve

Placings: TypeAlias = dict[Card, Card]
"""Maps each moved card to the card that it last landed on, in order of first move."""

# In percent. `make bench-copies` measures how seldom independent wins come this close.
_NEAR, _WHOLE, _IN_ORDER = 85, 90, 60
FEWEST_MOVES = 25
"""A line shorter than this can't resemble any win closely enough to matter."""


def tells_apart(rules: RuleSet) -> bool:
    """Whether copies can be detected. In same-suit games, every win has the same placings."""
    return rules.builds != "same-suit"


def furthest(rules: RuleSet, deal: Cards, entries: Iterable[str]) -> tuple[int, tuple[str, ...]]:
    """The number of entries up to a game's best position, and the moves not undone there.

    The final position isn't enough, since a player who scouts a deal may then undo or restart.
    """
    log = list(entries)
    trail = State.start(rules, deal).trail(log)
    seq = len(log)
    if trail[-1].status != "won":
        seq = max(range(len(trail)), key=lambda at: trail[at].progress)
    return seq, standing(log[:seq])


def placings(rules: RuleSet, deal: Cards, line: Iterable[str]) -> Placings:
    """The line's placings. Kings are left out, since they can only go to an empty pile."""
    state, placed = State.start(rules, deal), {}
    for move in line:
        if move != STOCK:
            card, pile = parse(move)
            if pile is not None and (under := state.position.piles[pile]):
                placed[card] = under[-1]
        state = state.play(move)
    return placed


def as_bits(placed: Placings) -> int:
    return sum(
        1 << DECK.index(card) * len(SUITS) + SUITS.index(under[1]) for card, under in placed.items()
    )


def percent_shared(win: int, other: int) -> int:
    """The percentage of the win's placings that `other` shares. Both come from `as_bits`."""
    return 100 * (win & other).bit_count() // max(1, win.bit_count())


def fewest_shared(win: int) -> int:
    """How many of the win's placings any copy shares at least. This makes a cheap prefilter."""
    return max(1, -(-_NEAR * win.bit_count() // 100))


def is_copy(win: Placings, other: Placings) -> bool:
    """The same placings in any order, or nearly the same in much the same order.

    Two swapped cards alone prove nothing: on a busy day, one honest win in 200 comes that close.
    """
    shared = percent_shared(as_bits(win), as_bits(other))
    if shared >= _WHOLE and all(win.get(card, under) == under for card, under in other.items()):
        return True
    steps = set(pairwise(win))
    return shared >= _NEAR and 100 * len(steps & set(pairwise(other))) >= _IN_ORDER * len(steps)


def solvers_lines(rules: RuleSet, deal: Cards) -> set[tuple[str, ...]]:
    """What the `solve` command, the hints and the par give for a deal."""
    solved = solve(rules, Position.dealt(rules, deal)).moves
    return {solved, advise(Record(rules, deal)).line, par_line(rules, deal).moves}
