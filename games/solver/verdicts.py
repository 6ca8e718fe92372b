"""Solves one position. The engine verifies each winning line before it is returned."""

from games.engine import Position, RuleSet, State
from games.solver.layouts import fits_of, layout_of, spelled_line
from games.solver.playouts import COST, quick_win
from games.solver.search import Solution, search

BUDGET = 100_000
GLANCE = 400
"""The budget for a quick check of a hypothetical position. A trap must be proved within it."""
QUICK = 2_000
THOROUGH = 20_000


def solve(rules: RuleSet, position: Position, budget: int = BUDGET) -> Solution:
    """Sees all cards. The budget counts positions, so the same call gives the same answer.

    >>> from games.engine import RULE_SETS, deal_of
    >>> classic = RULE_SETS["classic"]
    >>> solve(classic, Position.dealt(classic, deal_of("1"))).verdict
    'winnable'
    """
    fits = fits_of(rules)
    layout = layout_of(fits, position)
    if budget >= COST and (line := quick_win(fits, layout)):
        solution = Solution("winnable", spelled_line(fits, layout, line), COST)
    else:
        solution = search(fits, layout, budget)
    if solution.verdict == "winnable":
        replay(rules, position, solution.moves)
    return solution


def solve_in_steps(rules: RuleSet, position: Position) -> Solution:
    """Tries `QUICK` and then `THOROUGH`, so it reproduces any result found with either budget.

    A single larger budget might not, because it restarts at different points.
    """
    solution = solve(rules, position, QUICK)
    return solve(rules, position, THOROUGH) if solution.verdict == "unknown" else solution


def decide(rules: RuleSet, position: Position) -> Solution:
    """Tries every budget from `GLANCE` up, since a larger one may miss a smaller one's result."""
    solution = solve(rules, position, GLANCE)
    for budget in (QUICK, THOROUGH, BUDGET):
        if solution.verdict == "unknown":
            solution = solve(rules, position, budget)
    return solution


def replay(rules: RuleSet, position: Position, line: tuple[str, ...]) -> None:
    if State.at(rules, position).play_all(line).status != "won":
        raise AssertionError("The solver found a line that does not win.")
