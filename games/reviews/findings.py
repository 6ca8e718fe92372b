"""A study's slips and detours, in a player's words."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from games.engine import Record, State
from games.engine.moves import described, standing_entries
from games.solver.detours import Detour
from games.solver.mistakes import Slip
from games.solver.studies import Study

Kind: TypeAlias = Literal["mistake", "risk", "bad_luck", "unclear", "slip", "lucky", "detour"]

_TITLES = {
    "mistake": "Move {number} was a mistake",
    "risk": "Move {number} was a risk that failed",
    "bad_luck": "Move {number} was bad luck",
    "unclear": "Move {number} gave up the win",
    "slip": "Move {number} gave up the win",
    "lucky": "Move {number} was a risk that worked",
}
_CAUSES = {
    "king": "This King could have stayed: a run is collected from wherever it lies.",
    "stock": "At another moment, the stock would have fallen better.",
    "idle": "It put no card in place.",
    "later": "It put a card in place, but left more to do later.",
}


class Finding(BaseModel):
    seq: int
    kind: Kind
    """A `slip` gave up the win but is not yet classified. A `lucky` move is a risk that worked."""
    undone: bool = False
    cost: int = 0
    """For a detour, the number of moves that it added."""
    chance: float | None = None
    better_move: str | None = None
    better_chance: float | None = None
    card: str | None = None
    """The card that the move stranded."""
    title: str
    message: str


def findings_of(study: Study, record: Record, trail: list[State]) -> list[Finding]:
    """The study's slips and detours, in log order."""
    standing = set(standing_entries(record.moves))
    found = [_of_slip(slip, trail, undone=slip.seq not in standing) for slip in study.slips]
    found += [_of_detour(detour, trail) for detour in study.detours]
    return sorted(found, key=lambda finding: finding.seq)


def moves_text(number: int) -> str:
    return "1 move" if number == 1 else f"{number} moves"


def judgement(slip: Slip) -> str:
    if slip.kind == "slip":
        return ""
    if slip.kind == "unclear":
        return "The solver can't tell whether this was a mistake or bad luck."
    if slip.kind == "bad_luck":
        return "Without seeing the face-down cards, no one could have been sure to do better."
    if slip.unseen < 2 or not slip.better_move:
        return "No card's place was unknown, so this could have been foreseen."
    played, better = _wins(slip.chance or 0), _wins(slip.better_chance or 0)
    # Where wins are scarce, a clearly better chance can round to the same figure.
    better = "wins a little more often" if better == played else better
    return (
        f"Going by the cards seen so far, this move {played}, "
        f"and {described(slip.better_move)} {better}."
    )


def _wins(chance: float) -> str:
    if chance > 0.97:
        return "nearly always wins"
    return (
        "hardly ever wins" if chance < 0.03 else f"wins about {5 * round(chance * 20)}% of the time"
    )


def _of_slip(slip: Slip, trail: list[State], *, undone: bool) -> Finding:
    # Number moves as the table does, without counting undos and restarts.
    title = _TITLES[slip.kind].format(number=trail[slip.seq].moves)
    return Finding(
        seq=slip.seq,
        kind=slip.kind,
        undone=undone,
        chance=slip.chance,
        better_move=slip.better_move,
        better_chance=slip.better_chance,
        card=slip.card,
        title=f"{title} (undone)" if undone else title,
        message=" ".join(filter(None, (slip.reason, judgement(slip)))),
    )


def _of_detour(detour: Detour, trail: list[State]) -> Finding:
    first, last, cost = (
        trail[detour.seq].moves,
        trail[detour.last_seq].moves,
        moves_text(detour.cost),
    )
    title, message = f"Move {first} was a detour that cost {cost}", _CAUSES[detour.cause]
    if last != first:
        title = f"Moves {first} to {last} made the shortest win {cost} longer"
        message = "The solver can't tell which of them did. The table shows the first."
    elif detour.is_blind and detour.cause in ("later", "stock"):
        message += " That depended on cards that were still face down."
    return Finding(
        seq=detour.seq,
        kind="detour",
        cost=detour.cost,
        better_move=detour.shorter if last == first else None,
        title=title,
        message=message,
    )
