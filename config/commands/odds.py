"""`farmers-wife odds`: each move's chance of a win, by the cards seen."""

from config.commands import record_files
from games.engine import Record
from games.solver.odds import odds


def main(arguments: list[str]) -> int:
    description = (
        "Give each move's chance of a win after a record's moves, best first, "
        "without looking at cards that were never turned."
    )
    return record_files.run("odds", description, _answer, arguments)


def _answer(record: Record) -> record_files.Answer:
    found = odds(record)
    words = ", ".join(f"{each.move} {each.chance:.0%}" for each in found)
    if not found:
        words = "The game is over." if record.trail()[-1].is_over else "No move leads anywhere new."
    elif not any(each.wins for each in found):
        words = "The position is lost: the solver found no move that wins."
    moves = [{"move": each.move, "chance": each.chance} for each in found]
    return record_files.Answer({"moves": moves}, words)
