"""Detects outages, when no server was up, and adjusts the games that they interrupted.

Every server writes a heartbeat, and the first to find a gap records the outage. A sprint or
challenge that spans the gap becomes void, and a race gets the lost time added to its limit. A
daily attempt's time stands, since its player could go on thinking.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core.locks import lock, lock_name
from games import uptime
from games.kinds import Kind
from games.models import DailyDeal, Game, Heartbeat, Outage, Race, Racer

BEAT_S = 2

_MS = timedelta(milliseconds=1)


def beat(on_return: Callable[[], None] = lambda: None) -> None:
    """Writes a heartbeat. Calls `on_return` after a gap, as cached time limits may be stale."""
    with transaction.atomic():
        lock_name("heartbeat")
        now, last = timezone.now(), Heartbeat.objects.first()
        if last is None:
            Heartbeat.objects.create(at=now)
        elif last.at < now:
            if now - last.at >= uptime.SHORTEST_OUTAGE:
                _record(Outage.objects.create(began_at=last.at, ended_at=now))
            Heartbeat.objects.update(at=now)
    if uptime.is_out():
        on_return()
    uptime.note_beat(now)


def ms_between(start: datetime, end: datetime) -> int:
    outages = Outage.objects.filter(ended_at__gt=start, began_at__lt=end)
    spans = (min(end, each.ended_at) - max(start, each.began_at) for each in outages)
    return sum(spans, timedelta()) // _MS


def ms_during(game: Game) -> int:
    """The outage time within a finished game. Zero for practice, whose clock can pause."""
    if not (game.terms.has_deadline and game.time_ms):
        return 0
    ended_at = game.started_at + game.time_ms * _MS
    if game.daily and not game.daily.outage_ms and ended_at <= game.daily.closes_at:
        return 0
    return ms_between(game.started_at, ended_at)


def _record(outage: Outage) -> None:
    began_at, ended_at = outage.began_at, outage.ended_at
    # Include finished games: a queued move may have ended one just before this runs.
    open_then = Game.objects.filter(expires_at__gt=began_at, started_at__lt=ended_at, void="")
    candidates = open_then.filter(kind__in=[Kind.RACE, Kind.SPRINT, Kind.CHALLENGE])
    cut = [game for game in candidates if _has_lost_time(game, outage)]
    races = Race.objects.filter(pk__in=lock(Race.objects.filter(pk__in={x.race_id for x in cut})))
    racing = Racer.objects.filter(race__in=races).values_list("game", flat=True)
    games = Game.objects.filter(pk__in={*racing, *(game.pk for game in cut)})
    lock(games)
    for race in races:
        _extend(race, outage)
    games.exclude(kind=Kind.RACE).update(void=Game.Void.OUTAGE)
    games.filter(kind=Kind.SPRINT).update(is_pending=True)
    for daily in DailyDeal.objects.filter(opens_at__lt=ended_at, closes_at__gt=began_at):
        daily.outage_ms = ms_between(daily.opens_at, daily.closes_at)
        daily.save(update_fields=["outage_ms"])


def _has_lost_time(game: Game, outage: Outage) -> bool:
    if game.ended_at:
        return game.ended_at >= outage.began_at + uptime.SHORTEST_OUTAGE
    # A game that has not shown a card has lost no time, unless it expired during the outage.
    return not game.clock_waits or game.has_expired(outage.ended_at)


def _extend(race: Race, outage: Outage) -> None:
    assert race.starts_at
    assert race.ends_at
    race.ends_at += outage.ended_at - max(outage.began_at, race.starts_at)
    race.save(update_fields=["ends_at"])
    Game.objects.filter(pk__in=race.racers.values("game")).update(expires_at=race.ends_at)
    race.racers.update(place=None)
