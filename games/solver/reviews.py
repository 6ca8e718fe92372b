"""Where a game was lost, and why."""

from itertools import pairwise
from typing import NamedTuple

from games.engine import Record, State
from games.engine.moves import RESIGN, RESTART, UNDO
from games.solver.luck import Luck, weigh
from games.solver.reasons import why_lost
from games.solver.search import Verdict
from games.solver.timeline import Timeline
from games.solver.verdicts import par, shortest_line, solve_in_steps

_BUDGET = 100_000
_BETTER_TRIES = 4


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    """For the deal, then for the position after each entry."""
    losing_move: int | None
    """The last entry, counted from 1, that turned a winnable position into an unwinnable one."""
    decided: bool
    """False if an unknown verdict could change `losing_move`."""
    better_move: str | None = None
    reason: str | None = None
    luck: Luck | None = None
    par: int | None = None
    reason_card: str | None = None


def review(record: Record) -> Review:
    """
    >>> from games.engine import read_record
    >>> review(read_record("Seed: case-0\\nMoves: 3S>8")).verdicts
    ('winnable', 'winnable')
    """
    trail = record.trail()
    verdicts = _verdicts(record, trail)
    losing_move, decided = _last_turn(record, verdicts)
    shortest = par(record.rules, record.deal) if verdicts[0] == "winnable" else None
    if losing_move is None:
        return Review(verdicts, None, decided, par=shortest)
    before, move = trail[losing_move - 1], record.moves[losing_move - 1]
    better = _better_move(before, trail, verdicts)
    seen = {card for state in trail[:losing_move] for card in state.turned}
    luck = weigh(before, move, better, set(before.position.hidden_cards()) - seen)
    reason, card = why_lost(record.rules, trail[losing_move].position, move) or (None, None)
    return Review(verdicts, losing_move, decided, better, reason, luck, shortest, card)


def _verdicts(record: Record, trail: list[State]) -> tuple[Verdict, ...]:
    timeline = Timeline(record.rules, _BUDGET)
    # A line ends where the player turned back. The last ones matter most, so they get the budget.
    ends = [
        trail[seq]
        for seq, (move, following) in enumerate(pairwise(record.moves), start=1)
        if following in (UNDO, RESTART) and move not in (UNDO, RESTART)
    ]
    for state in [trail[-1], *reversed(ends)]:
        timeline.settle(state)
    return tuple(map(timeline.verdict, trail))


def _last_turn(record: Record, verdicts: tuple[Verdict, ...]) -> tuple[int | None, bool]:
    decided = True
    for seq in range(len(record.moves), 0, -1):
        before, after = verdicts[seq - 1 : seq + 1]
        if record.moves[seq - 1] in (UNDO, RESTART, RESIGN):
            continue
        if (before, after) == ("winnable", "unwinnable"):
            return seq, decided
        if before != "unwinnable" and after != "winnable":
            decided = False
    return None, decided


def _better_move(before: State, trail: list[State], verdicts: tuple[Verdict, ...]) -> str | None:
    if line := solve_in_steps(before.rules, before.position).moves:
        return shortest_line(before.rules, before.position, line, _BETTER_TRIES)[0]
    # The solver found no line here, so it is the player's own later play that proves a win.
    kept = {s.position for s, verdict in zip(trail, verdicts, strict=True) if verdict == "winnable"}
    return next((m for m in before.legal_moves() if before.play(m).position in kept), None)
