"""The solver's answers about one position. The engine replays every line before it is given."""

from games.engine import Position, RuleSet, State
from games.engine.cards import Cards
from games.solver.layouts import fits_of, layout_of
from games.solver.search import Solution, search

BUDGET = 100_000
QUICK = 2_000
THOROUGH = 20_000
_SHORT_BUDGET = 300
_PAR_TRIES = 24


def solve(rules: RuleSet, position: Position, budget: int = BUDGET) -> Solution:
    """Sees all cards. The budget counts positions, so the same call gives the same answer.

    >>> from games.engine import RULE_SETS, deal_of
    >>> classic = RULE_SETS["classic"]
    >>> solve(classic, Position.dealt(classic, deal_of("1"))).verdict
    'winnable'
    """
    fits = fits_of(rules)
    solution = search(fits, layout_of(fits, position), budget)
    if solution.verdict == "winnable":
        _replay(rules, position, solution.moves)
    return solution


def solve_in_steps(rules: RuleSet, position: Position) -> Solution:
    """Tries `QUICK` and then `THOROUGH`, so it finds whatever either of them has found before.

    One larger budget wouldn't: it splits into other tries.
    """
    solution = solve(rules, position, QUICK)
    return solve(rules, position, THOROUGH) if solution.verdict == "unknown" else solution


def shortest_line(
    rules: RuleSet, position: Position, known: tuple[str, ...], tries: int
) -> tuple[str, ...]:
    """The shortest of a known winning line and those that some more searches find."""
    fits = fits_of(rules)
    layout = layout_of(fits, position)
    found = (search(fits, layout, _SHORT_BUDGET, seed) for seed in range(1, tries + 1))
    line = min(known, *(each.moves or known for each in found), key=len)
    _replay(rules, position, line)
    return line


def par(rules: RuleSet, deal: Cards) -> int | None:
    """The length of the shortest winning line found. A shorter one may exist."""
    return len(par_line(rules, deal)) or None


def par_line(rules: RuleSet, deal: Cards) -> tuple[str, ...]:
    """Empty if no win is found."""
    position = Position.dealt(rules, deal)
    line = solve_in_steps(rules, position).moves
    return shortest_line(rules, position, line, _PAR_TRIES) if line else ()


def _replay(rules: RuleSet, position: Position, line: tuple[str, ...]) -> None:
    if State.at(rules, position).play_all(line).status != "won":
        raise AssertionError("The solver found a line that does not win.")
