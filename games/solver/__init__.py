"""Decides positions, rates deals and reviews games, without Django: docs/developers/solver.md."""

from games.solver.reviews import Review, review
from games.solver.search import Solution, Verdict
from games.solver.verdicts import solve

__all__ = ["VERSION", "Review", "Solution", "Verdict", "review", "solve"]

VERSION = 4
"""Increment when a review's findings or fields change, so stored reviews are recomputed."""
