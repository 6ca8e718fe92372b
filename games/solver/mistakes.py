"""A game's moves that gave up the win, or might have."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from games.engine import Position, Record, State
from games.solver.layouts import step_of
from games.solver.lessons import Loss, keeping_move, loss_after
from games.solver.luck import SLIGHT, Kind, weigh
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
    """A move that keeps the win."""
    better_chance: float | None = None
    """Given only if `better_move` had clearly better odds, by the cards seen."""
    loss: Loss | None = None


def mistakes(record: Record) -> tuple[int, ...]:
    """The entries, even if undone, that lost a win which a move with better odds would keep."""
    trail = record.trail()
    seqs = _losing(trail, verdicts_of(record, trail, BUDGET))
    found = weighed(record, trail, [Slip(seq, "slip") for seq in seqs])
    return tuple(slip.seq for slip in found if slip.better_move)


def slips(record: Record, trail: list[State], verdicts: tuple[Verdict, ...]) -> list[Slip]:
    """Each move that lost the win, with the reason and a move that would have kept it."""
    rules, seqs = record.rules, _losing(trail, verdicts)
    played = {
        trail[seq - 1].position: move
        for seq, move in enumerate(record.moves, start=1)
        if verdicts[seq] == "winnable" and trail[seq].moves > trail[seq - 1].moves
    }

    @cache
    def lesson(position: Position, move: str, *, is_recent: bool) -> tuple[str | None, Loss]:
        loss, own = loss_after(rules, position, move), played.get(position)
        # In a game of very many slips, the player's own way on saves most of the searches.
        if own and not is_recent:
            return own, loss
        return keeping_move(rules, position, loss.reason.card) or own, loss

    found, recent = [], seqs[-_MOST_WEIGHED:]
    for seq in seqs:
        kept, loss = lesson(trail[seq - 1].position, record.moves[seq - 1], is_recent=seq in recent)
        found.append(Slip(seq, "slip", better_move=kept, loss=loss))
    return found


def _losing(trail: list[State], verdicts: tuple[Verdict, ...]) -> list[int]:
    return [
        seq
        for seq, turn in enumerate(pairwise(verdicts), start=1)
        if turn == ("winnable", "unwinnable") and trail[seq].moves > trail[seq - 1].moves
    ]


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
