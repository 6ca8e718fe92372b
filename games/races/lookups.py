"""Queries for the races that a player is in."""

from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from games.models import Game, Race, Racer
from games.races.presence import is_present

_LOBBY_LISTED = timedelta(days=1)


def open_races(player: Player | None, now: datetime) -> list[Race]:
    """The player's five latest unfinished races, each annotated with its `size`."""
    if player is None:
        return []
    waiting = Q(starts_at=None, created_at__gt=now - _LOBBY_LISTED)
    races = Race.objects.filter(waiting | Q(ends_at__gt=now), pk__in=player.racing.values("race"))
    counted = races.annotate(
        size=Count("racers"), playing=Count("racers", filter=Q(racers__game__outcome=""))
    )
    return list(counted.filter(Q(starts_at=None) | Q(playing__gt=0)).order_by("-pk")[:5])


def own_lobby(player: Player | None, now: datetime) -> Race | None:
    """The player's latest private lobby, which friends can still join."""
    lobbies = (race for race in open_races(player, now) if not (race.starts_at or race.is_open))
    return next(lobbies, None)


def unfinished_game(player: Player | None, race: Race, now: datetime) -> Game | None:
    """The player's unfinished game in the race. Games are created when the countdown starts."""
    racer = race.racers.filter(player=player).select_related("game").first() if player else None
    return racer.game if racer and racer.game and not racer.game.is_over(now) else None


def awaited_rules(player: Player, now: datetime) -> QuerySet[Racer, str]:
    """The rule sets of the other players who wait to be paired, longest wait first."""
    seats = Racer.objects.filter(is_present(now), race__is_open=True, race__starts_at=None)
    return seats.exclude(player=player).order_by("pk").values_list("race__rules", flat=True)
