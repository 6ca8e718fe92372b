"""The deal of the day, and each player's one ranked attempt at it."""

import datetime as dt
import secrets

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from accounts.refusals import Refusal
from games.engine import deal_of
from games.models import DailyDeal, Game


def today(now: dt.datetime) -> DailyDeal:
    """The daily that is open at this moment. The first caller deals it."""
    open_now = DailyDeal.objects.filter(opens_at__lte=now, closes_at__gt=now)
    return open_now.order_by("closes_at").first() or _deal(now)


def daily_on(date: dt.date, now: dt.datetime) -> DailyDeal:
    daily = DailyDeal.objects.filter(date=date, opens_at__lte=now).first() or today(now)
    if daily.date != date:
        cause = "hasn't been dealt yet" if date > daily.date else "was never dealt"
        raise Refusal(404, "not_found", f"The daily of {date.isoformat()} {cause}.")
    return daily


def attempt_of(player: Player | None, daily: DailyDeal) -> Game | None:
    return player.games.filter(daily=daily, ranked=True).first() if player else None


def open_attempt_before(player: Player | None, daily: DailyDeal, now: dt.datetime) -> Game | None:
    """An attempt from before midnight that can still be finished."""
    if player is None:
        return None
    return (
        player.games.filter(ranked=True, outcome="", expires_at__gt=now)
        .exclude(daily=daily)
        .first()
    )


def start_attempt(player: Player, now: dt.datetime) -> Game:
    """Starts the clock, once. A constraint decides between simultaneous calls."""
    daily = today(now)
    return Game.objects.get_or_create(
        player=player,
        daily=daily,
        ranked=True,
        defaults={
            "rules": daily.rules,
            "cards": daily.cards,
            "started_at": now,
            "expires_at": daily.contested_until,
        },
    )[0]


def _deal(now: dt.datetime) -> DailyDeal:
    date = timezone.localdate(now, timezone.get_default_timezone())
    opens_at = _midnight(date)
    # After a change of time zone, days still follow one another without overlap or repeat.
    if last := DailyDeal.objects.filter(closes_at__lte=now).order_by("-closes_at").first():
        date = max(date, last.date + dt.timedelta(days=1))
        opens_at = max(opens_at, last.closes_at)
    seed = secrets.token_hex(16)
    return DailyDeal.objects.get_or_create(
        date=date,
        defaults={
            "rules": settings.DAILY_RULES,
            "seed": seed,
            "cards": " ".join(deal_of(seed)),
            "opens_at": opens_at,
            "closes_at": _midnight(date + dt.timedelta(days=1)),
        },
    )[0]


def _midnight(date: dt.date) -> dt.datetime:
    """In UTC, because arithmetic on a local time ignores daylight saving."""
    return dt.datetime.combine(date, dt.time(), timezone.get_default_timezone()).astimezone(dt.UTC)
