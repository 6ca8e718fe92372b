"""A finished game's review, as the API gives it."""

import datetime as dt

from pydantic import BaseModel

from accounts.models import Player
from games import solver, visibility
from games.actions.assistance import note_deal_seen
from games.engine import Record, State
from games.models import Game
from games.reviews import times
from games.reviews.findings import Finding, findings_of, judgement
from games.reviews.highlights import Highlight, highlights, summary
from games.reviews.stored import study_of
from games.solver.luck import Kind
from games.solver.mistakes import Slip
from games.solver.reviews import last_turn
from games.solver.studies import Stage, Study


class Judgement(BaseModel):
    kind: Kind
    message: str


class ParMove(BaseModel):
    move: str
    turned: list[str]


class Review(BaseModel):
    complete: bool
    verdicts: list[solver.Verdict]
    losing_move: int | None
    decided: bool
    better_move: str | None
    reason: str | None
    reason_card: str | None
    luck: Judgement | None
    summary: str
    highlights: list[Highlight]
    findings: list[Finding]
    withheld: bool
    thinks: list[times.Think]
    move_times_ms: list[int]
    leader: times.Leader | None
    moves: int
    par: int | None
    par_line: list[ParMove]
    par_line_is_shortest: bool


def review_of(
    viewer: Player | None, game: Game, now: dt.datetime, *, partial: bool = False
) -> Review:
    visibility.require_review(viewer, game, now)
    note_deal_seen(viewer, game, now)
    entries = game.entries()
    record = Record(game.rule_set, game.deal, None, tuple(move for move, _ in entries))
    trail = record.trail()
    study = study_of(game, record, partial=partial)
    par = game.daily.par if game.daily else len(study.par.moves) or None
    withheld = not visibility.knows_deal(viewer, game.contest, now)
    if withheld:
        study = _without_spoilers(study)
    if game.terms.is_refereed:
        study, trail[-1] = _after(study, game.head_start), game.as_ruled(trail[-1], len(entries))
    losing_move, decided = last_turn(record, study.verdicts)
    turn = next((slip for slip in study.slips if slip.seq == losing_move), Slip(0, "slip"))
    findings, thinks = findings_of(study, record, trail), times.thinks(entries)
    return Review(
        complete=study.stage == Stage.COMPLETE,
        verdicts=list(study.verdicts),
        losing_move=losing_move,
        decided=decided,
        better_move=turn.better_move,
        reason=turn.reason,
        reason_card=turn.card,
        luck=_luck(turn),
        summary=summary(study, record, trail),
        highlights=highlights(study, record, trail, findings, [] if game.gentle_id else thinks),
        findings=findings,
        withheld=withheld,
        thinks=thinks,
        move_times_ms=times.move_times_ms(entries),
        leader=times.leader_for(viewer, game, now),
        moves=trail[-1].moves,
        par=par,
        par_line=_with_turned(trail[0], study.par.moves),
        par_line_is_shortest=study.par.is_shortest,
    )


def _without_spoilers(study: Study) -> Study:
    """Keeps only verdicts and bare slips. The rest would reveal hidden cards or a solution."""
    slips = tuple(Slip(slip.seq, "slip") for slip in study.slips if slip.kind != "lucky")
    return Study(study.stage, study.verdicts, slips)


def _after(study: Study, seq: int) -> Study:
    """For a puzzle: drops the par, and the slips in the setup moves up to `seq`."""
    slips = tuple(slip for slip in study.slips if slip.seq > seq)
    return Study(study.stage, study.verdicts, slips)


def _luck(slip: Slip) -> Judgement | None:
    if slip.kind == "slip" or slip.kind == "lucky":
        return None
    return Judgement(kind=slip.kind, message=judgement(slip))


def _with_turned(opening: State, line: tuple[str, ...]) -> list[ParMove]:
    states = zip(line, opening.trail(line)[1:], strict=True)
    return [ParMove(move=move, turned=list(state.turned)) for move, state in states]
