"""A player's games: as a list, and as marks on a calendar."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel

from accounts.models import Player
from games import visibility
from games.kinds import Kind
from games.models import Game
from games.races.places import placing_of
from leaderboards import settling
from leaderboards.daily.calendar import days_in
from leaderboards.paging import paged
from leaderboards.profiles.streaks import days_won

PAGE_SIZE = 20


class PastRace(BaseModel):
    id: str | None
    """Given only to the player, since a race's link is an invitation."""
    place: int | None
    """The player's place, once the race has finished."""
    racers: int | None
    round: int | None = None
    """The round's number, if the race was part of an event."""
    event: str | None = None
    event_name: str | None = None
    """`event` and `event_name` are given only to the player."""


class PastGame(BaseModel):
    id: str | None
    """Practice games are unlisted, so only their player is given the id."""
    started_at: dt.datetime
    kind: str
    rules: str
    date: dt.date | None
    """The day whose deal this is."""
    gentle: bool
    ranked: bool
    """Whether the game is ranked. False for a win that is kept off the boards."""
    held: bool
    """Whether the win is held. Always false for anyone but the player."""
    proven: bool
    void: Literal["merged", "outage", "disclosed"] | None
    """Why the game doesn't count: a merged guest's sprint, an outage, or a moderator's replay."""
    program: bool
    """Whether a program started the game or moved in it, using a token."""
    race: PastRace | None
    head_start: bool
    status: Literal["playing", "won", "resigned", "expired"]
    time_ms: int | None
    moves: int | None
    viewable: bool
    """Whether the viewer may open the game, and once it is over its replay and review."""


class History(BaseModel):
    games: list[PastGame]
    total: int
    page: int
    pages: int


class PlayedDay(BaseModel):
    date: dt.date
    result: Literal["won", "late", "tried"] | None
    """`won` counts for the streak, and `late` is a win more than a week after the day."""


def history_of(player: Player, viewer: Player | None, now: dt.datetime, page: int = 1) -> History:
    settling.freshen(viewer)
    played = player.games.exclude(kind=Kind.PUZZLE)
    skipped, paging = paged(played.count(), page, PAGE_SIZE)
    latest = played.select_related("daily", "race__round__event").order_by("-started_at", "-pk")
    games = [_past(game, viewer, now) for game in latest[skipped : skipped + PAGE_SIZE]]
    return History(games=games, **paging)


def calendar_of(player: Player, period: str, now: dt.datetime) -> list[PlayedDay]:
    in_time, days = days_won(player), []
    for day in days_in(period, player, now):
        if day.date in in_time:
            days.append(PlayedDay(date=day.date, result="won"))
        elif day.mine is None or day.mine == "tried":
            days.append(PlayedDay(date=day.date, result=day.mine))
        else:
            days.append(PlayedDay(date=day.date, result="late"))
    return days


def _past(game: Game, viewer: Player | None, now: dt.datetime) -> PastGame:
    has_link = visibility.has_link(viewer, game)
    is_won = game.outcome == Game.Outcome.WON
    return PastGame(
        id=game.public_id if has_link else None,
        started_at=game.started_at,
        kind=game.kind,
        rules=game.rules,
        date=game.daily.date if game.daily else None,
        gentle=game.gentle_id is not None,
        ranked=game.ranked and not game.bar,
        held=game.bar == Game.Bar.HELD and visibility.owns(viewer, game),
        proven=game.is_proven,
        void=game.void or None,  # type: ignore[arg-type]
        program=game.by_program,
        race=_race(game, has_link, now),
        head_start=game.head_start > 0,
        status=game.status_at(now),
        time_ms=game.time_ms if is_won else None,
        moves=game.moves if is_won else None,
        # At most two dailies are contested at once, and only those cost a query.
        viewable=has_link and visibility.may_open(viewer, game, now),
    )


def _race(game: Game, has_link: bool, now: dt.datetime) -> PastRace | None:
    if game.run_in is None:
        return None
    place, racers = placing_of(game, now) or (None, None)
    past = PastRace(id=game.run_in.public_id if has_link else None, place=place, racers=racers)
    if of_event := getattr(game.run_in, "round", None):
        past.round = of_event.number
        if has_link:
            past.event, past.event_name = of_event.event.public_id, of_event.event.name
    return past
