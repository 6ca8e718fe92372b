"""The solver's full analysis of a game, in stages: the quick findings first, then the rest."""

from enum import IntEnum
from typing import NamedTuple

from games.engine import Record
from games.solver.detours import Detour, detours
from games.solver.mistakes import Slip, lucky_moves, slips, weighed
from games.solver.reviews import BUDGET
from games.solver.search import Verdict
from games.solver.shortest import Line, par_line
from games.solver.timeline import verdicts_of

_FIRST_BUDGET = 3_000


class Stage(IntEnum):
    FIRST = 1
    JUDGED = 2
    COMPLETE = 3


class Study(NamedTuple):
    stage: Stage
    verdicts: tuple[Verdict, ...]
    slips: tuple[Slip, ...]
    detours: tuple[Detour, ...] = ()
    par: Line = Line((), False)


def first_findings(record: Record) -> Study:
    trail = record.trail()
    verdicts = verdicts_of(record, trail, _FIRST_BUDGET)
    return Study(Stage.FIRST, verdicts, tuple(slips(record, trail, verdicts)))


def judged(record: Record) -> Study:
    """The second stage. Each stage is a separate call, to stay within the pool's deadline."""
    trail = record.trail()
    verdicts = verdicts_of(record, trail, BUDGET)
    found = weighed(record, trail, slips(record, trail, verdicts))
    return Study(
        Stage.JUDGED, verdicts, tuple(sorted(found + lucky_moves(record, trail, verdicts)))
    )


def completed(record: Record, study: Study) -> Study:
    if study.verdicts[0] == "winnable":
        par = par_line(record.rules, record.deal)
        found = detours(record, record.trail(), study.verdicts, par.moves)
        study = study._replace(detours=found, par=par)
    return study._replace(stage=Stage.COMPLETE)
