"""A player's sprints in each rule set: current rank, bests, and the average over time."""

from collections import defaultdict
from datetime import datetime

from pydantic import BaseModel

from accounts.models import Player
from leaderboards.ladder import averages
from leaderboards.ladder.averages import Counted
from leaderboards.ladder.tables import Form, forms_of

CHARTED = 50


class PastAverage(BaseModel):
    started_at: datetime
    time_ms: int
    form_ms: int
    """The average after this sprint."""


class Sprinting(BaseModel):
    rules: str
    played: int
    best: Counted | None
    """The fastest win ever."""
    best_average_ms: int | None
    form: Form | None
    """Null if no sprint counts today."""
    averages: list[PastAverage]
    """The latest 50 averages, oldest first."""


def sprinting_of(player: Player, now: datetime) -> list[Sprinting]:
    by_rules = defaultdict(list)
    sprints = averages.finished(now).filter(player=player).order_by("started_at", "pk")
    for (_, rules), sprint in averages.read(sprints):
        by_rules[rules].append(sprint)
    forms = forms_of(player, now)
    return [_sprinting(rules, each, forms.get(rules)) for rules, each in by_rules.items()]


def _sprinting(rules: str, sprints: list[Counted], form: Form | None) -> Sprinting:
    past = []
    for end, last in enumerate(sprints, start=1):
        latest, since = (
            sprints[max(0, end - averages.LATEST) : end],
            last.started_at - averages.SPAN,
        )
        if ms := averages.average_of([each for each in latest if each.started_at > since]):
            past.append(PastAverage(started_at=last.started_at, time_ms=last.time_ms, form_ms=ms))
    return Sprinting(
        rules=rules,
        played=len(sprints),
        best=min((each for each in sprints if each.won), key=lambda x: x.time_ms, default=None),
        best_average_ms=min((each.form_ms for each in past), default=None),
        form=form,
        averages=past[-CHARTED:],
    )
