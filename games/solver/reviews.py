"""Where a game was lost, and why."""

from typing import NamedTuple

from games.engine import Record
from games.engine.moves import RESIGN, RESTART, UNDO
from games.solver.lessons import keeping_move, loss_after
from games.solver.luck import Luck, weigh
from games.solver.reasons import Reason
from games.solver.samples import Samples, unseen_along
from games.solver.search import Verdict
from games.solver.shortest import par
from games.solver.timeline import verdicts_of

BUDGET = 100_000
SAMPLES_BUDGET = 30_000


class Review(NamedTuple):
    verdicts: tuple[Verdict, ...]
    """For the deal, then for the position after each entry."""
    losing_move: int | None
    """The last entry, counted from 1, that turned a winnable position into an unwinnable one."""
    decided: bool
    """False if an unknown verdict could change `losing_move`."""
    better_move: str | None = None
    """A move that keeps the win: if possible, one with better odds, given the cards seen."""
    reason: Reason | None = None
    luck: Luck | None = None
    par: int | None = None


def review(record: Record) -> Review:
    """
    >>> from games.engine import read_record
    >>> review(read_record("Seed: case-0\\nMoves: 3S>8")).verdicts
    ('winnable', 'winnable')
    """
    trail = record.trail()
    verdicts = verdicts_of(record, trail, BUDGET)
    seq, decided = last_turn(record, verdicts)
    shortest = par(record.rules, record.deal) if verdicts[0] == "winnable" else None
    if seq is None:
        return Review(verdicts, None, decided, par=shortest)
    move = record.moves[seq - 1]
    *_, unseen = unseen_along(trail[:seq])
    luck, _, better = weigh(Samples(record.rules, SAMPLES_BUDGET), trail[seq - 1], move, unseen)
    position = trail[seq - 1].position
    reason = loss_after(record.rules, position, move).reason
    kept = better.move if better else keeping_move(record.rules, position, reason.card)
    return Review(verdicts, seq, decided, kept, reason, luck, shortest)


def last_turn(
    record: Record, verdicts: tuple[Verdict, ...], given: int = 0
) -> tuple[int | None, bool]:
    """`losing_move` and `decided`, leaving out the first `given` entries."""
    decided = True
    for seq in range(len(record.moves), given, -1):
        before, after = verdicts[seq - 1 : seq + 1]
        if record.moves[seq - 1] in (UNDO, RESTART, RESIGN):
            continue
        if (before, after) == ("winnable", "unwinnable"):
            return seq, decided
        if before != "unwinnable" and after != "winnable":
            decided = False
    return None, decided
