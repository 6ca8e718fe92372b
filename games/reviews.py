"""A finished game's review: solved once, stored, and cut to what its viewer may know."""

import datetime as dt
from itertools import pairwise

from pydantic import BaseModel, TypeAdapter

from accounts.models import Player
from games import solver, solving, visibility
from games.actions.tables import keeping
from games.engine import Record
from games.engine.moves import RESIGN, described
from games.models import Game, StoredReview
from games.solver.luck import Kind, Luck

_THINKS = 3
_SHORTEST_THINK_MS = 1000
_STORED = TypeAdapter(solver.Review)


class Think(BaseModel):
    seq: int
    ms: int


class Judgement(BaseModel):
    kind: Kind
    message: str


class Review(BaseModel):
    verdicts: list[solver.Verdict]
    losing_move: int | None
    decided: bool
    better_move: str | None
    reason: str | None
    reason_card: str | None
    luck: Judgement | None
    summary: str
    withheld: bool
    thinks: list[Think]
    moves: int
    par: int | None


def review_of(viewer: Player | None, game: Game, now: dt.datetime) -> Review:
    visibility.require_review(viewer, game, now)
    entries = game.entries()
    record = Record(game.rule_set, game.deal, None, tuple(move for move, _ in entries))
    found = _solved(game, record)
    withheld = not visibility.knows_deal(viewer, game.contest, now)
    if withheld:
        # The reason and the odds both speak of cards that are face down.
        found = found._replace(better_move=None, reason=None, reason_card=None, luck=None)
    return Review(
        verdicts=list(found.verdicts),
        losing_move=found.losing_move,
        decided=found.decided,
        better_move=found.better_move,
        reason=found.reason,
        reason_card=found.reason_card,
        luck=Judgement(kind=found.luck.kind, message=_odds(found.luck)) if found.luck else None,
        summary=_summary(found, record, won=game.outcome == Game.Outcome.WON),
        withheld=withheld,
        thinks=_thinks(entries),
        moves=record.trail()[-1].moves,
        par=game.daily.par if game.daily else found.par,
    )


def _solved(game: Game, record: Record) -> solver.Review:
    # A move that arrived just before an expiry may be committed just after it.
    seq = len(record.moves)
    # Release 0.1.0 stored a list with no version, which matches none.
    stored = StoredReview.objects.filter(game=game, seq=seq, findings__solver=solver.VERSION)
    if current := stored.first():
        return _STORED.validate_python(current.findings["review"])
    found = solving.ask(solver.review, record)
    by_name = found._asdict() | {"luck": found.luck._asdict() if found.luck else None}
    fields = {"seq": seq, "findings": {"solver": solver.VERSION, "review": by_name}}
    with keeping(game):
        StoredReview.objects.update_or_create(game=game, defaults=fields)
    return found


def _thinks(entries: list[tuple[str, int]]) -> list[Think]:
    gaps = pairwise([0, *(elapsed_ms for move, elapsed_ms in entries if move != RESIGN)])
    thinks = [Think(seq=seq, ms=end - start) for seq, (start, end) in enumerate(gaps, start=1)]
    thinks.sort(key=lambda think: -think.ms)
    return [think for think in thinks[:_THINKS] if think.ms >= _SHORTEST_THINK_MS]


def _summary(found: solver.Review, record: Record, *, won: bool) -> str:
    first, last = found.verdicts[0], found.verdicts[-1]
    if first == "unwinnable":
        return "This deal can't be won, however it is played."
    if found.losing_move is None:
        if found.decided:
            return (
                "No move gave up the win." if won else "The game could still be won when it ended."
            )
        if last == "unwinnable":
            return "The game was lost, but the solver can't tell by which move."
        return "The solver can't tell whether a move gave up the win."
    played = described(record.moves[found.losing_move - 1]).removeprefix("moving ")
    # As the table counts moves, without undos and restarts.
    move = f"Move {record.trail()[found.losing_move].moves}, {played},"
    doubt = "" if found.decided else " The solver can't tell whether a later move did too."
    if last == "winnable":
        ending = "" if won else " The game could still be won when it ended."
        return f"{move} gave up the win, and was undone.{ending}{doubt}"
    return f"{move} {'lost the game' if found.decided else 'gave up the win'}.{doubt}"


def _odds(luck: Luck) -> str:
    if luck.kind == "unclear":
        return "The solver can't tell whether this was a mistake or bad luck."
    if luck.unseen < 2:
        return "A mistake: no card's place was unknown."
    lead = {"mistake": "A mistake", "risk": "A risk that failed", "bad_luck": "Bad luck"}
    return (
        f"{lead[luck.kind]}. With the {luck.unseen} unseen cards shuffled in {luck.winnable} "
        f"winnable ways, this move loses {luck.lost}, and the other one {luck.lost_by_better}."
    )
