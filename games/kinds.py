"""The kinds of game, and what each allows."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import models

SPRINT_LIMIT = timedelta(minutes=15)
CHALLENGE_LIMIT = timedelta(hours=1)
SILENCE = timedelta(minutes=5)
"""In a game with no deadline, no gap between two entries counts for more."""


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
    """The server's clock runs on to `expires_at`, whatever the player does. Otherwise it pauses."""
    limit: timedelta | None = None
    """It keeps its deal secret until it ends, and this long after its start it does."""
    has_hints: bool = False
    """Unless a hint would be a spoiler."""
    is_listed: bool = False
    """Anyone finds its link in its player's history. Otherwise the link is the player's to give."""
    is_shown_late: bool = False
    """Those who have no part in its contest may watch it, some seconds behind."""
    is_refereed: bool = False
    """It has no clock and no undo. The solver rules on each move, and may end the game with it."""
    board: str = ""
    """The public ranking that it counts for. Such a win can be held, reported and banned."""


TERMS: dict[str, Terms] = {
    Kind.ATTEMPT: Terms(has_deadline=True, is_listed=True, board="daily"),
    Kind.SPRINT: Terms(has_deadline=True, limit=SPRINT_LIMIT, is_listed=True, board="ladder"),
    Kind.RACE: Terms(has_deadline=True, is_shown_late=True),
    Kind.PRACTICE: Terms(has_hints=True),
    Kind.PUZZLE: Terms(is_refereed=True),
    Kind.CHALLENGE: Terms(has_deadline=True, limit=CHALLENGE_LIMIT),
}

ON_A_BOARD = [kind for kind, terms in TERMS.items() if terms.board]
