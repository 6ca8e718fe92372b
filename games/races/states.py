"""A race as anyone may see it: progress and places, and no card."""

import datetime as dt

from pydantic import BaseModel

from accounts.models import Player
from games.models import Phase, Race, Racer
from games.races import absence
from games.races.places import places_of
from games.races.presence import is_present
from games.races.progress import states_of


class RacerState(BaseModel):
    seat: int
    """A stable id, which survives renames and other racers joining or leaving."""
    name: str
    progress: int
    time_ms: int | None
    """The winning time. Null unless the game was won."""
    place: int | None
    """Set at once for a winner, and for the others when the race has finished."""
    status: str | None
    game: str | None
    host: bool
    present: bool
    watchable: bool
    program: bool
    """Whether an API token has moved in the racer's game."""


class RaceState(BaseModel):
    id: str
    phase: Phase
    rules: str
    minutes: int
    starts_at: dt.datetime | None
    ends_at: dt.datetime | None
    open: bool
    """Whether it pairs strangers."""
    closed_tables: bool
    rematch: str | None
    rematch_phase: Phase | None
    size: int
    """The number of racers, including any who have since left the site but keep their places."""
    racers: list[RacerState]
    """In the order in which they joined."""


class ViewedRace(RaceState):
    game: str | None
    me: int | None
    """The viewer's index in `racers`."""
    now: dt.datetime


def state_of(race: Race, now: dt.datetime) -> RaceState:
    return _state(race, _racers(race, now), now)


def viewed_race(viewer: Player | None, race: Race, now: dt.datetime) -> ViewedRace:
    racers = _racers(race, now)
    state = _state(race, racers, now)
    me = next(
        (at for at, racer in enumerate(racers) if viewer and racer.player_id == viewer.pk), None
    )
    game = None if me is None else state.racers[me].game
    return ViewedRace(**dict(state), game=game, me=me, now=now)


def _racers(race: Race, now: dt.datetime) -> list[Racer]:
    columns = ("race", "game", "seen_at", "player__name", "player__is_watchable")
    rows = race.racers.select_related("player").only(*columns).order_by("pk")
    if race.starts_at is None:
        return list(rows.annotate(is_here=is_present(now)))
    if now < race.starts_at:
        return list(rows)
    rows = rows.select_related("game")
    playing = {racer.pk for racer in rows if racer.game and not racer.game.is_over(now)}
    if 0 < len(playing) < len(rows) and playing <= absence.absentees(race, now):
        absence.stop_waiting(race, now)
        rows = rows.all()
    return list(rows)


def _state(race: Race, racers: list[Racer], now: dt.datetime) -> RaceState:
    has_begun = race.starts_at is not None and now >= race.starts_at
    games = [racer.game if has_begun else None for racer in racers]
    # Use the rows already loaded, so that a finished race never shows a racer still playing.
    phase = race.phase_at(now, is_played=any(game and not game.outcome for game in games))
    states = states_of([game for game in games if game])
    times = [game.time_ms if game and game.outcome == "won" else None for game in games]
    progress = [states[game.pk].progress if game else 0 for game in games]
    has_places = phase == "finished" or any(time is not None for time in times)
    places = places_of(race, [game for game in games if game]) if has_places else []
    absent = absence.absentees(race, now)
    rows = [
        RacerState(
            seat=racer.pk,
            name=racer.player.name,
            progress=progress[at],
            time_ms=times[at],
            place=places[at] if game and (times[at] is not None or phase == "finished") else None,
            status=game.status_at(now) if game else None,
            game=game.public_id if game else None,
            host=at == 0,
            present=racer.pk not in absent if race.starts_at else vars(racer)["is_here"],
            watchable=racer.player.is_watchable,
            program=game is not None and game.by_program,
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
        closed_tables=race.has_closed_tables,
        rematch=race.rematch.public_id if race.rematch else None,
        rematch_phase=race.rematch.phase_at(now) if race.rematch else None,
        size=len(racers) + len(race.departed),
        racers=rows,
    )
