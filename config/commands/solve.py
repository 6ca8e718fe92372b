"""`farmers-wife solve`: whether a game can still be won, and how."""

from config.commands import record_files
from games.engine import Record
from games.solver import solve


def main(arguments: list[str]) -> int:
    description = "Say whether the position after each record's moves can be won, and how."
    return record_files.run("solve", description, _answer, arguments)


def _answer(record: Record) -> record_files.Answer:
    solution = solve(record.rules, record.trail()[-1].position)
    moves = list(solution.moves)
    if solution.verdict == "unwinnable":
        words = "Unwinnable: no line wins from this position."
    elif solution.verdict == "unknown":
        words = f"Unknown: the search gave up after {solution.positions:,} positions."
    elif moves:
        words = f"Winnable in {len(moves)} move{'s' if len(moves) > 1 else ''}: {' '.join(moves)}"
    else:
        words = "Already won."
    return record_files.Answer({"verdict": solution.verdict, "moves": moves}, words)
