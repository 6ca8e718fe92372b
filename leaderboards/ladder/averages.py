"""The formula of the ladder, and the sprints that go into it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from games.kinds import SPRINT_LIMIT, Kind
from games.models import Game

LATEST = 12
FEWEST = 5
SPAN = timedelta(days=30)
LIMIT_MS = SPRINT_LIMIT // timedelta(milliseconds=1)


class Counted(BaseModel):
    game: str
    started_at: datetime
    time_ms: int
    """The winning time, or fifteen minutes if the sprint was not won."""
    won: bool
    barred: SkipJsonSchema[bool] = Field(False, exclude=True)
    """A held or unranked win counts as a loss, so getting a slow win held can't hide it."""


def wanting(sprints: Sequence[Counted]) -> int:
    """How many more sprints the player needs to be ranked."""
    return max(0, FEWEST - sum(not sprint.barred for sprint in sprints))


def average_of(sprints: Sequence[Counted]) -> int | None:
    """The mean without the best and the worst, to the nearest millisecond."""
    if wanting(sprints):
        return None
    times = sorted(sprint.time_ms for sprint in sprints)[1:-1]
    return (2 * sum(times) + len(times)) // (2 * len(times))


def finished(now: datetime) -> QuerySet[Game]:
    """Finished sprints that a person started. One that a program took over counts as a loss."""
    sprints = Game.objects.filter(kind=Kind.SPRINT, void="")
    begun = sprints.filter(Q(by_program=False) | Q(bar=Game.Bar.UNRANKED))
    return begun.filter(~Q(outcome="") | Q(expires_at__lte=now))


def counted(
    players: Collection[int], now: datetime, sprints: QuerySet[Game] | None = None
) -> dict[tuple[int, str], list[Counted]]:
    """For each player and rule set, the sprints that count at this moment, latest first."""
    sprints = finished(now) if sprints is None else sprints
    nth = Window(
        RowNumber(),
        partition_by=[F("player"), F("rules")],
        order_by=[F("started_at").desc(), F("pk").desc()],
    )
    recent = sprints.filter(player__in=players, started_at__gt=now - SPAN).annotate(nth=nth)
    found = defaultdict(list)
    for key, sprint in read(recent.filter(nth__lte=LATEST).order_by("nth")):
        found[key].append(sprint)
    return found


def read(sprints: QuerySet[Game]) -> Iterator[tuple[tuple[int, str], Counted]]:
    """Yields each sprint with its key, (player id, rule set)."""
    columns = ("player", "rules", "public_id", "started_at", "outcome", "time_ms", "bar")
    for player_id, rules, game, at, outcome, ms, bar in sprints.values_list(*columns):
        won = outcome == Game.Outcome.WON and not bar
        ms = ms if won else LIMIT_MS
        sprint = Counted(game=game, started_at=at, time_ms=ms, won=won, barred=bool(bar))
        yield (player_id, rules), sprint
