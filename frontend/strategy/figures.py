"""The figures that `python -m benchmarks.strategy --write` measured."""

import json
from functools import cache
from pathlib import Path
from typing import TypedDict

FILE = Path(__file__).with_suffix(".json")


class Gain(TypedDict):
    wins: float
    """Wins per 100 deals with the advice."""
    points: float
    """The gain in wins per 100 deals over playing without the advice."""
    margin: float
    """Half the width of the 95% interval of `points`."""


class Figures(TypedDict):
    deals: int
    careless: float
    together: Gain
    alone: dict[str, Gain]
    """By habit, against the careless player."""
    among: dict[str, Gain]
    """By habit, against a player who follows the rest of the advice."""
    fingerprint: str


@cache
def figures() -> Figures:
    found: Figures = json.loads(FILE.read_text(encoding="utf-8"))
    return found
