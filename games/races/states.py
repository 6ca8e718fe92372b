"""A race as anyone may see it: progress and places, and no card."""

import datetime as dt

from pydantic import BaseModel

from accounts.models import Player
from games.models import Phase, Race, Racer
from games.races.actions import is_present
from games.races.places import places_of
from games.races.progress import states_of


# The released schema has it by this name.
class RacerReport(BaseModel):
    name: str
    progress: int
    time_ms: int | None
    """Of a win."""
    place: int | None
    """A winner's at once, and the others' when the race has finished."""
    status: str | None
    game: str | None
    host: bool
    present: bool
    watchable: bool


class RaceState(BaseModel):
    id: str
    phase: Phase
    rules: str
    minutes: int
    starts_at: dt.datetime | None
    ends_at: dt.datetime | None
    open: bool
    """Whether it pairs strangers."""
    rematch: str | None
    racers: list[RacerReport]
    """In the order in which they joined."""


class ViewedRace(RaceState):
    game: str | None
    me: int | None
    """The viewer's index in `racers`."""
    now: dt.datetime


def state_of(race: Race, now: dt.datetime) -> RaceState:
    return _state(race, _racers(race), now)


def viewed_race(viewer: Player | None, race: Race, now: dt.datetime) -> ViewedRace:
    racers = _racers(race)
    state = _state(race, racers, now)
    me = next((at for at, racer in enumerate(racers) if racer.player == viewer), None)
    game = None if me is None else state.racers[me].game
    return ViewedRace(**dict(state), game=game, me=me, now=now)


def _racers(race: Race) -> list[Racer]:
    return list(race.racers.select_related("player", "game").order_by("pk"))


def _state(race: Race, racers: list[Racer], now: dt.datetime) -> RaceState:
    has_begun = race.starts_at is not None and now >= race.starts_at
    games = [racer.game if has_begun else None for racer in racers]
    # From the rows in hand, so that a finished race never shows a racer who is still playing.
    phase = race.phase_at(now, is_played=any(game and not game.outcome for game in games))
    states = states_of([game for game in games if game])
    times = [game.time_ms if game and game.outcome == "won" else None for game in games]
    progress = [states[game.pk].progress if game else 0 for game in games]
    places = places_of(race, [game for game in games if game])
    rows = [
        RacerReport(
            name=racer.player.name,
            progress=progress[at],
            time_ms=times[at],
            place=places[at] if game and (times[at] is not None or phase == "finished") else None,
            status=game.status_at(now) if game else None,
            game=game.public_id if game else None,
            host=at == 0,
            present=has_begun or is_present(racer, now),
            watchable=racer.player.is_watchable,
        )
        for at, (racer, game) in enumerate(zip(racers, games, strict=True))
    ]
    return RaceState(
        id=race.public_id,
        phase=phase,
        rules=race.rules,
        minutes=race.minutes,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        open=race.is_open,
        rematch=race.rematch.public_id if race.rematch else None,
        racers=rows,
    )
