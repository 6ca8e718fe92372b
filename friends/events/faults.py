"""The `verify` command's checks of events."""

from collections.abc import Iterator

from friends.models import Event
from games.races.places import places_of


def faults_of_events() -> Iterator[str]:
    for event in Event.objects.order_by("pk"):
        rounds = list(event.rounds.select_related("race").order_by("number"))
        numbers = [each.number for each in rounds]
        if numbers != list(range(1, len(rounds) + 1)) or len(rounds) > event.round_count:
            yield f"Event {event.public_id}: its rounds are misnumbered."
        if event.entrants.filter(player=None, kept_runs={}).exists():
            yield f"Event {event.public_id}: an entry has neither a player nor a kept result."
        for each in rounds:
            racers = list(each.race.racers.select_related("game"))
            places = places_of(each.race, [racer.game for racer in racers if racer.game])
            if any(r.place not in (None, p) for r, p in zip(racers, places, strict=False)):
                yield f"Event {event.public_id}: round {each.number}'s places are not its games'."
