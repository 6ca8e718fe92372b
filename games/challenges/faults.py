"""The integrity checks that `verify` runs on matches. No message reveals a card."""

from collections.abc import Iterator

from django.db.models import F, Q

from games.challenges.models import Match
from games.kinds import Kind

_SOUND = {
    "its players are not those of its two games": Q(
        taker=F("game__player"), sender=F("challenge__game__player")
    ),
    "its deal is not that of its challenge": Q(
        game__rules=F("challenge__game__rules"), game__cards=F("challenge__game__cards")
    ),
    "its challenge is withdrawn": Q(challenge__is_withdrawn=False),
    "its game is of another kind": Q(game__kind=Kind.CHALLENGE),
}


def faults_of_matches() -> Iterator[str]:
    for fault, is_sound in _SOUND.items():
        for match in Match.objects.exclude(is_sound).order_by("pk"):
            yield f"{match}: {fault}."
