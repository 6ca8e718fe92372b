"""Finds puzzles in games, and measures how hard they are."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from games.engine import Position, Record, RuleSet, State
from games.engine.moves import standing
from games.solver.careless import careless_game
from games.solver.layouts import (
    FOUNDATION,
    Fits,
    Layout,
    after,
    fits_of,
    layout_of,
    spelled,
    steps,
)
from games.solver.puzzle_rulings import (
    ENDGAME,
    is_lost,
    natural_steps,
    untidiness,
)
from games.solver.reasons import why_lost
from games.solver.search import search
from games.solver.verdicts import GLANCE, solve

Theme: TypeAlias = Literal[
    "empty_pile", "stranded", "closed_off", "early_run", "tangle", "shortage", "deep"
]

CARELESS_LEVEL = 1000
"""The grade of a puzzle that the simulated player solves half the time."""
SCALE = 400
"""The Elo scale: a difference of this much makes the odds ten to one."""

_DEAL_BUDGET = 1_500
_ENDGAME_SHARE = 0.75
"""The share of deals in which endgames are tried first, since they are easy to take in."""
_COLLECTING_SHARE = 0.2
"""The share of deals in which collecting too soon may be the trap, or it would dominate."""
_GRADING_GAMES = 48
_ENDGAME_MOVES, _MIDGAME_MOVES = 24, 8
_WHIM = 0.25
_POSITIONS_PER_GAME = 4
_CARELESS_GAMES = 3


class Found(NamedTuple):
    record: Record
    """The deal, and the moves that lead to the position."""
    trap: str
    """A move that is proved to lose there."""
    theme: Theme
    grade: int


def mine(rules: RuleSet, seeds: Iterable[str], wanted: int) -> list[Found]:
    """Up to `wanted` puzzles, at most one per deal. The same seeds give the same puzzles."""
    return [_described(record, trap) for record, trap in islice(prospect(rules, seeds), wanted)]


def prospect(rules: RuleSet, seeds: Iterable[str]) -> Iterator[tuple[Record, str]]:
    """Each position that would make a puzzle, with its trap."""
    return filter(None, (_prospect(Record.seeded(rules, seed)) for seed in seeds))


def from_mistakes(record: Record, seqs: Iterable[int]) -> list[Found]:
    """The position before each of these entries, which must have lost a game that could be won."""
    trail, found = record.trail(), dict[Position, Found]()
    for seq in seqs:
        if (position := trail[seq - 1].position) not in found:
            before = Record(record.rules, record.deal, None, standing(record.moves[: seq - 1]))
            found[position] = _described(before, record.moves[seq - 1])
    return list(found.values())


def _prospect(deal: Record) -> tuple[Record, str] | None:
    """Looks for a trap along the solver's winning line, and then in careless games."""
    rules, fits = deal.rules, fits_of(deal.rules)
    opening = State.start(rules, deal.deal)
    line = solve(rules, opening.position, _DEAL_BUDGET).moves
    layouts = [layout_of(fits, state.position) for state in opening.trail(line)[:-1]]
    places = [at for at, layout in enumerate(layouts) if not layout.face_down and layout.astray]
    chance = random.Random(deal.seed)
    may_collect = chance.random() < _COLLECTING_SHARE
    chance.shuffle(places)
    if chance.random() < _ENDGAME_SHARE:
        places.sort(key=lambda at: untidiness(layouts[at]) > ENDGAME)
    for at in places[:_POSITIONS_PER_GAME]:
        if trap := _trap(fits, layouts[at], may_collect=may_collect):
            return Record(rules, deal.deal, deal.seed, line[:at]), trap
    # The solver's line may avoid every trap, so also try careless games that branch from it.
    for at in sorted(places)[:1] * _CARELESS_GAMES:
        moves, layout = line[:at], layouts[at]
        for step, following in careless_game(fits, layout, chance):
            if not following.astray or search(fits, following, GLANCE).verdict != "winnable":
                break
            moves, layout = (*moves, spelled(layout, step)), following
        if layout.astray and (trap := _trap(fits, layout, may_collect=may_collect)):
            return Record(rules, deal.deal, deal.seed, moves), trap
    return None


def _trap(fits: Fits, layout: Layout, *, may_collect: bool) -> str | None:
    """A natural move that loses, provided that the solver can decide every legal move."""
    natural = (step for step in natural_steps(fits, layout) if may_collect or step[1] != FOUNDATION)
    losing = (step for step in natural if is_lost(fits, after(fits, layout, step)))
    if (trap := next(losing, None)) is None:
        return None
    others = (search(fits, after(fits, layout, step), GLANCE) for step in steps(fits, layout))
    return None if any(each.verdict == "unknown" for each in others) else spelled(layout, trap)


def _described(record: Record, trap: str) -> Found:
    fits, state = fits_of(record.rules), record.trail()[-1]
    theme = _theme(record.rules, state.play(trap).position, trap)
    return Found(record, trap, theme, _grade(fits, layout_of(fits, state.position)))


def _theme(rules: RuleSet, lost: Position, trap: str) -> Theme:
    if trap.endswith(">F"):
        return "early_run"
    reason = why_lost(rules, lost, trap)
    if reason is None:
        return "deep"
    if reason.code == "shortage":
        return "shortage"
    if reason.code == "no_pile":
        return "empty_pile"
    codes = {obstacle.code for obstacle in reason.obstacles}
    return "tangle" if "above" in codes else "stranded" if "just_taken" in codes else "closed_off"


def _grade(fits: Fits, layout: Layout) -> int:
    """The puzzle's grade, from how often a simulated player throws the win away."""
    chance = random.Random(0)
    moves = _ENDGAME_MOVES if untidiness(layout) <= ENDGAME else _MIDGAME_MOVES
    ends = Counter(_whimsically(fits, layout, moves, chance) for _ in range(_GRADING_GAMES))
    failed = sum(count for end, count in ends.items() if is_lost(fits, end))
    odds = (failed + 0.5) / (_GRADING_GAMES - failed + 0.5)
    return round(CARELESS_LEVEL + SCALE * math.log10(odds))


def _whimsically(fits: Fits, layout: Layout, moves: int, chance: random.Random) -> Layout:
    """Careless play with some random moves, or a lone tidying trap would always be taken."""
    fits = fits._replace(take_backs=False)
    for _ in range(moves):
        if not untidiness(layout) or not (choices := steps(fits, layout)):
            break
        if chance.random() < _WHIM:
            layout = after(fits, layout, chance.choice(choices))
        else:
            _, layout = next(careless_game(fits, layout, chance), (None, layout))
    return layout
