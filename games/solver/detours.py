"""Finds the moves that made a win longer.

Moves played plus the fewest moves still needed is a total that never decreases, so bisection
finds each move that increased it.
"""

from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from games.engine import Record, State
from games.engine.moves import STOCK, standing_entries
from games.solver.bounds import Budget, work_left
from games.solver.layouts import fits_of, layout_of
from games.solver.samples import unseen_along
from games.solver.search import Verdict
from games.solver.shortest import shortened
from games.solver.verdicts import solve_in_steps

Cause: TypeAlias = Literal["king", "stock", "idle", "later"]
"""The move shifted a King, dealt the stock, placed no card, or placed one but added later work."""
_Moves: TypeAlias = tuple[str, ...]

_EFFORT = 2
_BUDGET = 40_000
_COST_OF_A_CALL = 200


class Detour(NamedTuple):
    seq: int
    last_seq: int
    """Equal to `seq`, unless the solver can only narrow the detour down to a range of entries."""
    cost: int
    cause: Cause
    is_blind: bool
    """Whether some card's place was unknown."""
    shorter: _Moves
    """A shorter win from the position before `seq`, which starts with another move."""


def detours(
    record: Record, trail: list[State], verdicts: tuple[Verdict, ...], par: _Moves
) -> tuple[Detour, ...]:
    """The detours among the moves that were not undone, while the game was still winnable."""
    seqs = [seq for seq in standing_entries(record.moves) if verdicts[seq] == "winnable"]
    line = [trail[seq] for seq in (0, *seqs)]
    moves = tuple(record.moves[seq - 1] for seq in seqs)
    verdict, rest, _ = solve_in_steps(record.rules, line[-1].position)
    if verdict != "winnable" or not par or not moves:
        return ()
    wins, unseen = _shortest_wins(line, moves, rest, par), list(unseen_along(trail))
    found = []
    for end, start in pairwise(sorted(wins, reverse=True)):
        played = moves[start:end] + wins[end]
        if (cost := len(played) - len(wins[start])) <= 0:
            wins[start] = played
            continue
        # The moves that the shorter win shares are not to blame.
        at = next(at for at, move in enumerate(wins[start], start) if move != played[at - start])
        if at < end:
            cause = _cause(line[at], line[at + 1], moves[at])
            is_blind, shorter = len(unseen[seqs[at] - 1]) > 1, wins[start][at - start :]
            found.append(Detour(seqs[at], seqs[end - 1], cost, cause, is_blind, shorter))
    return tuple(reversed(found))


def _shortest_wins(
    line: list[State], moves: _Moves, rest: _Moves, par: _Moves
) -> dict[int, _Moves]:
    """The par line, and each win that is proved shortest, keyed by index in the line."""
    rules, budget = line[0].rules, Budget(_BUDGET)
    wins, proved = {0: par}, [0]

    def measure(at: int, known: _Moves) -> None:
        wins[at], is_shortest = shortened(rules, line[at].position, known, _EFFORT, budget)
        budget.left -= _COST_OF_A_CALL
        proved.extend([at] if is_shortest else [])

    measure(len(moves), rest)
    spans = [(0, len(moves))]
    for start, end in spans:
        if end - start > 1 and end - start + len(wins[end]) > len(wins[start]) and budget.left > 0:
            middle = (start + end) // 2
            measure(middle, moves[middle:end] + wins[end])
            spans += [(start, middle), (middle, end)]
    return {at: wins[at] for at in proved}


def _cause(before: State, after: State, move: str) -> Cause:
    if move == STOCK:
        return "stock"
    fits = fits_of(before.rules)
    was, left = (work_left(fits, layout_of(fits, each.position)) for each in (before, after))
    if left < was:
        return "later"
    return "king" if move[0] == "K" else "idle"
