"""Finishing places: winners by time, then the others by their number of cards in place."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction

from core.locks import lock
from games.models import Game, Race, Racer
from games.races.progress import states_of

_LAST_COMMIT = timedelta(seconds=30)
"""A move that arrived in time may be stored a little after the end."""


class Placing(NamedTuple):
    place: int
    racers: int


def merits_of(games: Sequence[Game]) -> list[list[int]]:
    """A sort key for each game's result. Lower is better."""
    states = states_of([game for game in games if game.outcome != Game.Outcome.WON])
    return [
        [1, -states[game.pk].progress] if game.pk in states else [0, game.time_ms or 0]
        for game in games
    ]


def places_of(race: Race, games: Sequence[Game]) -> list[int]:
    merits = merits_of(games)
    return [1 + sum(other < merit for other in [*merits, *race.departed]) for merit in merits]


def placing_of(game: Game, now: datetime) -> Placing | None:
    """The game's place in its race, or None until the race has finished."""
    race = game.run_in
    racer = race and race.racers.filter(game=game).first()
    if not (race and racer and race.phase_at(now) == "finished"):
        return None
    place = racer.place or settle(race, now).get(racer.pk)
    return Placing(place, race.racers.count() + len(race.departed)) if place else None


def keep_place(racer: Racer) -> None:
    """Saves a racer's result before the racer is deleted. Call it with the race locked."""
    if racer.game:
        race = Race.objects.get(pk=racer.race_id)
        race.departed += merits_of([racer.game])
        race.save(update_fields=["departed"])


def settle(race: Race, now: datetime) -> dict[int, int]:
    """The place of each racer of a finished race."""
    # Replay the logs before taking the lock. The resulting states are cached.
    merits_of(list(race.games.filter(pk__in=race.racers.values("game"))))
    with transaction.atomic():
        lock(Race.objects.filter(pk=race.pk))
        race.refresh_from_db()
        racers = list(race.racers.select_related("game"))
        games = [racer.game for racer in racers if racer.game]
        for racer, place in zip(racers, places_of(race, games), strict=True):
            racer.place = place
        if all(game.is_over(now - _LAST_COMMIT) for game in games):
            Racer.objects.bulk_update(racers, ["place"])
    return {racer.pk: racer.place or 0 for racer in racers}
