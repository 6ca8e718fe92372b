"""The worked cases of the rules, and whole games taken from them."""

import json
from functools import cache
from pathlib import Path

from games.engine import RULE_SETS, Position, deal_of
from games.solver.layouts import fits_of, layout_of
from games.solver.search import search

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text())


def _game(shows, rules="classic"):
    case = next(case for case in CASES if case["shows"] == shows and case["rules"] == rules)
    return case["seed"], case["moves"].split()


SEED, WIN = _game("four runs collected: won")
SCORPION_SEED, SCORPION_WIN = _game("four runs collected: won", "scorpion")
LOSS_SEED, LOSS = _game("no move is left: lost")


@cache
def own_win(number):
    """A line that wins `SEED`, found independently of `WIN` and of the solver's own."""
    rules = RULE_SETS["classic"]
    fits = fits_of(rules)
    return search(
        fits, layout_of(fits, Position.dealt(rules, deal_of(SEED))), 2000, 100 + number
    ).moves
