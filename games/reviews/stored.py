"""Caches each game's study in the database until `solver.VERSION` changes."""

from pydantic import TypeAdapter

from games import solver, solving
from games.actions.locks import locked_game
from games.engine import Record
from games.models import Game, StoredReview
from games.solver import studies
from games.solver.studies import Stage, Study

_STUDY = TypeAdapter(Study)


def study_of(game: Game, record: Record, *, partial: bool) -> Study:
    """The game's study. With `partial`, the cached stage or else only the quick findings."""
    wanted = Stage.FIRST if partial else Stage.COMPLETE
    if (kept := _kept(game, record)) and kept.stage >= wanted:
        return kept
    with solving.SLOW.turn():
        # Someone ahead in the queue may have asked for the same review.
        kept, run = _kept(game, record), solving.SLOW.run
        if partial:
            return kept or _keep(game, record, run(studies.first_findings, record))
        if not kept or kept.stage < Stage.JUDGED:
            kept = _keep(game, record, run(studies.judged, record))
        if kept.stage < Stage.COMPLETE:
            kept = _keep(game, record, run(studies.completed, record, kept))
        return kept


def _keep(game: Game, record: Record, study: Study) -> Study:
    findings = {"solver": solver.VERSION, "study": _by_name(study)}
    with locked_game(game):
        if not (kept := _kept(game, record)) or kept.stage < study.stage:
            fields = {"seq": len(record.moves), "findings": findings}
            StoredReview.objects.update_or_create(game=game, defaults=fields)
    return study


def _kept(game: Game, record: Record) -> Study | None:
    # A move that arrived just before an expiry may be committed just after it.
    stored = StoredReview.objects.filter(game=game, seq=len(record.moves))
    current = stored.filter(findings__solver=solver.VERSION).first()
    return _STUDY.validate_python(current.findings["study"]) if current else None


def _by_name(value: object) -> object:
    """Converts named tuples to dicts. As JSON lists, they would break when a field is added."""
    if hasattr(value, "_asdict"):
        return {name: _by_name(field) for name, field in value._asdict().items()}
    return list(map(_by_name, value)) if isinstance(value, tuple) else value
