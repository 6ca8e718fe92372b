"""A finished game's review, as the API gives it."""

import datetime as dt

from pydantic import BaseModel

from accounts.models import Player
from games import kinds, solver, visibility
from games.actions.assistance import note_deal_seen
from games.engine import Record
from games.models import Game
from games.reviews import times
from games.reviews.findings import Finding, ParMove, findings_of, judgement, reason_for, with_turned
from games.reviews.highlights import Highlight, highlights, summary
from games.reviews.stored import study_of
from games.solver.luck import Kind
from games.solver.mistakes import Slip
from games.solver.reviews import last_turn
from games.solver.studies import Stage, Study


class Judgement(BaseModel):
    kind: Kind
    message: str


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
    given = _given(game)
    par = game.daily.par if game.daily else len(study.par.moves) or None
    withheld = not visibility.knows_deal(viewer, game.contest, now)
    if withheld:
        study = _without_spoilers(study)
    if given:
        study, par = _after(study, given), None
    if game.terms.is_refereed:
        # A puzzle ends once the danger is past, so its length is not judged.
        study, par = Study(study.stage, study.verdicts, study.slips), None
        trail[-1] = game.as_ruled(trail[-1], len(entries))
    losing_move, decided = last_turn(record, study.verdicts, given)
    turn = next((slip for slip in study.slips if slip.seq == losing_move), Slip(0, "slip"))
    findings, thinks = findings_of(study, record, trail), times.thinks(entries)
    outline = summary(study, record, trail, given)
    return Review(
        complete=study.stage == Stage.COMPLETE,
        verdicts=list(study.verdicts),
        losing_move=losing_move,
        decided=decided,
        better_move=turn.better_move,
        reason=reason_for(turn, trail).text or None,
        reason_card=turn.loss.reason.card if turn.loss else None,
        luck=_luck(turn),
        summary=outline,
        highlights=highlights(
            study,
            trail,
            Highlight(seq=losing_move, text=outline),
            findings,
            [] if game.gentle_id else thinks,
        ),
        findings=findings,
        withheld=withheld,
        thinks=thinks,
        move_times_ms=times.move_times_ms(entries),
        leader=times.leader_for(viewer, game, now),
        moves=trail[-1].moves,
        par=par,
        par_line=with_turned(trail[0], study.par.moves),
        par_line_is_shortest=study.par.is_shortest,
    )


def _without_spoilers(study: Study) -> Study:
    """Keeps only verdicts and bare slips. The rest would reveal hidden cards or a solution."""
    slips = tuple(Slip(slip.seq, "slip") for slip in study.slips if slip.kind != "lucky")
    return Study(study.stage, study.verdicts, slips)


def _given(game: Game) -> int:
    """How many entries someone else chose. The moves of a pasted record are the player's own."""
    # A pasted record is tied to no day or race, which tells most retries older than `is_retry`.
    is_retry = game.is_retry or game.contest is not None or game.gentle_id is not None
    return game.head_start if is_retry or game.kind != kinds.Kind.PRACTICE else 0


def _after(study: Study, seq: int) -> Study:
    """Drops the par, and the findings up to `seq`."""
    slips = tuple(slip for slip in study.slips if slip.seq > seq)
    detours = tuple(detour for detour in study.detours if detour.seq > seq)
    return Study(study.stage, study.verdicts, slips, detours)


def _luck(slip: Slip) -> Judgement | None:
    if slip.kind == "slip" or slip.kind == "lucky":
        return None
    return Judgement(kind=slip.kind, message=judgement(slip))
