"""The few things about a game that are most worth knowing."""

from collections.abc import Iterator

from pydantic import BaseModel

from games.engine import Record, State
from games.engine.moves import described
from games.reviews.findings import Finding, moves_text
from games.reviews.times import Think
from games.solver.reviews import last_turn
from games.solver.studies import Study

_SHOWN = 3
_LONG_THINK_MS = 5000
_WEIGHT = ("mistake", "risk", "slip", "unclear", "lucky", "bad_luck")


class Highlight(BaseModel):
    seq: int | None = None
    """The log entry that the highlight is about."""
    text: str


def summary(study: Study, record: Record, trail: list[State]) -> str:
    losing_move, decided = last_turn(record, study.verdicts)
    first, last, won = study.verdicts[0], study.verdicts[-1], trail[-1].status == "won"
    if first == "unwinnable":
        return "This deal can't be won, however it is played."
    if losing_move is None:
        if decided:
            return (
                "No move gave up the win." if won else "The game could still be won when it ended."
            )
        if last == "unwinnable":
            return "The game was lost, but the solver can't tell by which move."
        return "The solver can't tell whether a move gave up the win."
    played = described(record.moves[losing_move - 1]).removeprefix("moving ")
    move = f"Move {trail[losing_move].moves}, {played},"
    doubt = "" if decided else " The solver can't tell whether a later move did too."
    if last == "winnable":
        ending = "" if won else " The game could still be won when it ended."
        return f"{move} gave up the win, and was undone.{ending}{doubt}"
    return f"{move} {'lost the game' if decided else 'gave up the win'}.{doubt}"


def highlights(
    study: Study, record: Record, trail: list[State], findings: list[Finding], thinks: list[Think]
) -> list[Highlight]:
    """The top highlights, preferring one of each kind to a second of the same kind."""
    slips = [finding for finding in findings if finding.kind != "detour"]
    slips.sort(key=lambda finding: _WEIGHT.index(finding.kind))
    found = []
    if trail[-1].status != "won":
        losing_move = last_turn(record, study.verdicts)[0]
        found.append(Highlight(seq=losing_move, text=summary(study, record, trail)))
        slips = [slip for slip in slips if slip.seq != losing_move]
    found += map(_of_finding, slips[:1])
    found += _of_length(study, trail, findings)
    found += map(_of_finding, slips[1:_SHOWN])
    for think in thinks[:1]:
        if think.ms >= _LONG_THINK_MS:
            seconds, number = round(think.ms / 1000), trail[think.seq - 1].moves + 1
            text = f"The longest think, {seconds:,} seconds, came before move {number}."
            found.append(Highlight(seq=think.seq, text=text))
    if trail[-1].status == "won" and not slips:
        found.append(Highlight(text=summary(study, record, trail)))
    if trail[-1].status != "won" and study.par.moves:
        found.append(Highlight(text=f"The solver won this deal in {len(study.par.moves)} moves."))
    return found[:_SHOWN]


def _of_finding(finding: Finding) -> Highlight:
    return Highlight(seq=finding.seq, text=f"{finding.title}.")


def _of_length(study: Study, trail: list[State], findings: list[Finding]) -> Iterator[Highlight]:
    # Prefer detours whose cause is visible at the table, since they teach the most.
    plain = {detour.seq for detour in study.detours if detour.cause != "later"}
    single = {detour.seq for detour in study.detours if detour.seq == detour.last_seq}
    detours = [each for each in findings if each.kind == "detour" and each.seq in single]
    if detours:
        yield _of_finding(max(detours, key=lambda each: (each.seq in plain, each.cost)))
    if trail[-1].status == "won" and study.par.moves:
        moves, fewest = trail[-1].moves, len(study.par.moves)
        if moves > fewest:
            text = f"The win took {moves_text(moves)}, and {fewest} were enough."
        elif study.par.is_shortest:
            text = f"{moves} moves: there is no shorter win."
        else:
            text = f"{moves} moves: the solver found no shorter win."
        yield Highlight(text=text)
