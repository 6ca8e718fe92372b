"""`farmers-wife review`: the move that lost a game."""

from config import batch
from games.engine import Record
from games.solver import Review, review

__all__ = ["main"]


def main(arguments: list[str]) -> int:
    description = "Name the last move in each record that made a winnable position unwinnable."
    return batch.run("review", description, _answer, arguments)


def _answer(record: Record) -> batch.Answer:
    found = review(record)
    fields: dict[str, object] = {"losing_move": found.losing_move, "decided": found.decided}
    return batch.Answer(fields, _in_words(record, found))


def _in_words(record: Record, found: Review) -> str:
    winnable = found.verdicts[-1] == "winnable"
    ending = "was won" if record.trail()[-1].status == "won" else "could still be won at the end"
    if found.losing_move is not None:
        move = f"Move {found.losing_move} ({record.moves[found.losing_move - 1]})"
        if winnable:
            words = f"{move} gave up the win, but was undone. The game {ending}."
        else:
            words = f"{move} lost the game."
        return words if found.decided else f"{words} The solver could not decide every position."
    if not found.decided:
        return "Undecided: the solver could not tell which move, if any, lost the game."
    if winnable:
        return f"No losing move: the game {ending}."
    return "No losing move: the deal could never be won."
