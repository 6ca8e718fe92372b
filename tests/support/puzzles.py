"""One known puzzle, and a game with its mistake in it."""

from games.engine import RULE_SETS, Record
from games.puzzles.models import Puzzle
from games.puzzles.supply import columns_of
from games.solver.puzzle_mining import Found
from tests.support.cases import SEED, WIN

CLASSIC = RULE_SETS["classic"]
LINE, TRAP, RIGHT = tuple(WIN[:52]), "AS>6", WIN[52]
"""After `LINE` on `SEED` all is face up, `TRAP` loses, and `RIGHT` leaves nothing to place."""
IDLE, IDLE_BACK = "KC>2", "KC>10"
"""A move there that changes nothing, and its reverse."""
SLIP = [*LINE, TRAP, "undo", *WIN[52:]]
"""A win of `SEED` with that mistake undone."""


def offer_puzzle(grade=1000, **columns):
    found = Found(Record.seeded(CLASSIC, SEED, LINE), TRAP, "stranded", grade)
    return Puzzle.objects.create(**columns_of(found) | {"is_on_offer": True} | columns)
