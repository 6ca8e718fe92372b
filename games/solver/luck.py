"""Tells mistakes from bad luck by comparing a move with the best one, given the cards seen."""

from collections import Counter
from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from games.engine import State
from games.engine.cards import Card
from games.solver.odds import Choice, Odds
from games.solver.samples import Samples
from games.solver.search import Verdict
from games.solver.verdicts import QUICK, solve

Kind: TypeAlias = Literal["mistake", "risk", "bad_luck", "unclear"]

SLIGHT = 0.1
"""A move that loses less than this share of the best move's wins counts as equally good."""


class Luck(NamedTuple):
    kind: Kind
    unseen: int
    winnable: int
    """Samples that were winnable before the move, and are decided after it."""
    lost: int
    """How many of those the move loses."""
    lost_by_better: int


class Weighed(NamedTuple):
    luck: Luck
    chance: float
    better: Odds | None
    """The move with the best odds, if those are clearly better and it really keeps the win."""


def weigh(samples: Samples, state: State, move: str, unseen: Collection[Card]) -> Weighed:
    """Classifies a losing move from a winnable `state`. With no unknown card, it is a mistake."""
    choice = Choice(samples, state, unseen)
    verdicts = Counter(found.verdict for found in choice.after(move))
    lost, best = verdicts["unwinnable"], choice.best()
    hopeful, most = len(choice.hopeful), best.wins if best else 0
    given_up = (most - hopeful + lost) / most if most else 0
    kind: Kind = "mistake" if given_up > 0.5 else "risk"
    if len(unseen) < 2:
        kind = "mistake"
    elif not most or verdicts["unknown"] * 2 > hopeful:
        kind = "unclear"
    elif given_up < SLIGHT:
        kind = "bad_luck"
    elif best and (verdict := _verdict(state.play(best.move))) != "winnable":
        kind = "bad_luck" if verdict == "unwinnable" else "unclear"
    luck = Luck(kind, len(unseen), hopeful - verdicts["unknown"], lost, hopeful - most)
    better = best if most and kind in ("mistake", "risk") else None
    return Weighed(luck, choice.chance_of(move), better)


def _verdict(state: State) -> Verdict:
    return solve(state.rules, state.position, QUICK).verdict
