"""Who is in a lobby: the one definition, for its list, its start and pairing.

A racer is present while one of their `Presence` rows is unexpired. Each open socket renews a row of
its own, so tabs and servers needn't know of each other, and a dead server's rows run out.
"""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.models import Presence, Race, Racer

BRIEF = timedelta(seconds=15)
"""How long a socket's renewal counts, and a program's call to a lobby that pairs strangers."""
LONG = timedelta(seconds=90)
"""How long a program's call to any other lobby counts."""
CALL = "call"
"""The source of the row that a program without a socket renews by its calls."""


def is_present(now: datetime) -> Exists:
    """A condition on racers."""
    rows = Presence.objects.filter(racer=OuterRef("pk"), until__gt=now)
    return Exists(rows.filter(racer__player__is_active=True))


def mark(race: Race, racer: Racer, source: str, now: datetime) -> None:
    """Call it with the race locked, before the start."""
    span = LONG if source == CALL and not race.is_open else BRIEF
    racer.presences.update_or_create(source=source, defaults={"until": now + span})
    race.racers.filter(pk=racer.pk).update(seen_at=now)


def renew(source: str, now: datetime) -> bool:
    """Extends a socket's row, if it still has one. This changes no state, so it takes no lock."""
    return bool(Presence.objects.filter(source=source).update(until=now + BRIEF))
