"""The kinds of game, and what each allows."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import models

SPRINT_LIMIT = timedelta(minutes=15)
CHALLENGE_LIMIT = timedelta(hours=1)
SILENCE = timedelta(minutes=5)
"""In a game with no deadline, the most time that a gap between two entries adds to the clock."""


class Kind(models.TextChoices):
    ATTEMPT = "attempt"
    SPRINT = "sprint"
    RACE = "race"
    PRACTICE = "practice"
    PUZZLE = "puzzle"
    CHALLENGE = "challenge"


@dataclass(frozen=True, kw_only=True)
class Terms:
    has_deadline: bool = False
    """Whether the clock runs until `expires_at` whatever the player does. If not, it can pause."""
    limit: timedelta | None = None
    """The time limit. The deal stays secret until the game ends."""
    has_hints: bool = False
    """Whether hints are allowed. They are still refused if they would be spoilers."""
    is_listed: bool = False
    """Whether the player's public history links to the game. If not, only they can share it."""
    is_shown_late: bool = False
    """Whether spectators from outside the contest may watch, with a delay."""
    is_refereed: bool = False
    """Whether the solver judges each move and may end the game. There is no clock or undo."""
    board: str = ""
    """The public ranking that the game counts for. Such a win can be held, reported and barred."""


TERMS: dict[str, Terms] = {
    Kind.ATTEMPT: Terms(has_deadline=True, is_listed=True, board="daily"),
    Kind.SPRINT: Terms(has_deadline=True, limit=SPRINT_LIMIT, is_listed=True, board="ladder"),
    Kind.RACE: Terms(has_deadline=True, is_shown_late=True),
    Kind.PRACTICE: Terms(has_hints=True),
    Kind.PUZZLE: Terms(is_refereed=True),
    Kind.CHALLENGE: Terms(has_deadline=True, limit=CHALLENGE_LIMIT),
}

ON_A_BOARD = [kind for kind, terms in TERMS.items() if terms.board]
