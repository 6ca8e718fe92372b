"""One item of the programme. Its story is a code and facts, which the page puts into words."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from games.models import Dealt, Game

Story = Literal[
    "live", "live_race", "record", "fastest", "comeback", "close_race", "sprint", "solver", "sample"
]


@dataclass(frozen=True)
class Show:
    key: str
    story: Story
    dealt: Dealt
    """The game, or the deal that the solver plays."""
    facts: dict[str, str | int | dt.date] = field(default_factory=dict)

    @property
    def is_live(self) -> bool:
        return self.story in ("live", "live_race")


def show_of(game: Game, story: Story, **facts: str | int | dt.date) -> Show:
    facts["name"] = game.player.name
    if game.time_ms is not None:
        facts["time_ms"] = game.time_ms
    if game.daily:
        facts["date"] = game.daily.date
    if game.race:
        facts["race"] = game.race.public_id
    return Show(game.public_id, story, game, facts)
