"""A game's moves that gave up the win, or might have."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from games.engine import Record, State
from games.solver.layouts import step_of
from games.solver.luck import SLIGHT, Kind, weigh
from games.solver.reasons import why_lost
from games.solver.reviews import BUDGET, SAMPLES_BUDGET
from games.solver.samples import Samples, unseen_along
from games.solver.search import Verdict
from games.solver.timeline import verdicts_of

_MOST_WEIGHED = 30


class Slip(NamedTuple):
    seq: int
    """The entry, counted from 1."""
    kind: Kind | Literal["lucky", "slip"]
    """A `lucky` move is a risk that worked. A plain `slip` has not been classified."""
    unseen: int = 0
    chance: float | None = None
    better_move: str | None = None
    better_chance: float | None = None
    reason: str | None = None
    card: str | None = None


def mistakes(record: Record) -> tuple[int, ...]:
    """The entries, even if undone, that lost a win which a move with better odds would keep."""
    trail = record.trail()
    found = weighed(record, trail, slips(record, trail, verdicts_of(record, trail, BUDGET)))
    return tuple(slip.seq for slip in found if slip.better_move)


def slips(record: Record, trail: list[State], verdicts: tuple[Verdict, ...]) -> list[Slip]:
    found = []
    for seq, turn in enumerate(pairwise(verdicts), start=1):
        if turn == ("winnable", "unwinnable") and trail[seq].moves > trail[seq - 1].moves:
            why = why_lost(record.rules, trail[seq].position, record.moves[seq - 1])
            reason, card = why or (None, None)
            found.append(Slip(seq, "slip", reason=reason, card=card))
    return found


def weighed(record: Record, trail: list[State], found: list[Slip]) -> list[Slip]:
    """Classifies the slips, latest first, until the budget runs out."""
    samples, unseen = Samples(record.rules, SAMPLES_BUDGET), list(unseen_along(trail))
    done: list[Slip] = []
    for slip in reversed(found):
        is_due = samples.budget > 0 and len(done) < _MOST_WEIGHED
        done.append(_weighed(samples, record, trail, slip, unseen) if is_due else slip)
    return done[::-1]


def lucky_moves(record: Record, trail: list[State], verdicts: tuple[Verdict, ...]) -> list[Slip]:
    """Moves that happened to keep the win, though another move had clearly better odds."""
    samples, unseen = Samples(record.rules, SAMPLES_BUDGET), list(unseen_along(trail))

    def doubtful() -> Iterator[int]:
        for seq in range(len(record.moves), 0, -1):
            before, hidden = trail[seq - 1], unseen[seq - 1]
            is_blind = len(hidden) > 1 and trail[seq].moves > before.moves
            if is_blind and verdicts[seq] == "winnable" and samples.budget > 0:
                layouts = samples.of(before.position, hidden)
                step = step_of(before.position, record.moves[seq - 1])
                if samples.share_lost(layouts, step) >= SLIGHT:
                    yield seq

    found = (
        _weighed(samples, record, trail, Slip(seq, "slip"), unseen)
        for seq in islice(doubtful(), _MOST_WEIGHED)
    )
    return [slip._replace(kind="lucky") for slip in found if slip.better_move][::-1]


def _weighed(
    samples: Samples, record: Record, trail: list[State], slip: Slip, unseen: list[frozenset[str]]
) -> Slip:
    at = slip.seq - 1
    luck, chance, better = weigh(samples, trail[at], record.moves[at], unseen[at])
    slip = slip._replace(kind=luck.kind, unseen=luck.unseen, chance=chance)
    return slip._replace(better_move=better.move, better_chance=better.chance) if better else slip
