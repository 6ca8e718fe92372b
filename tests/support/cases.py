"""The worked cases of the rules, and two whole games taken from them."""

import json
from pathlib import Path

CASES = json.loads(Path(__file__).with_name("rule-cases.json").read_text())


def _game(shows):
    case = next(case for case in CASES if case["shows"] == shows and case["rules"] == "classic")
    return case["seed"], case["moves"].split()


SEED, WIN = _game("four runs collected: won")
LOSS_SEED, LOSS = _game("no move is left: lost")
