"""A player has one sprint running at a time."""

from datetime import datetime

from django.utils import timezone

from accounts.locks import acting
from accounts.models import Player
from core import limits
from games import clocks
from games.actions import deals
from games.engine import RuleSet, deal_of
from games.kinds import SPRINT_LIMIT, Kind
from games.models import Game

SPRINT_RATE = limits.Rate("sprint", "240/hour")  # per player


def running_sprint(player: Player | None, now: datetime) -> Game | None:
    if player is None:
        return None
    recent = player.games.filter(kind=Kind.SPRINT, started_at__gt=now - SPRINT_LIMIT)
    return recent.filter(outcome="", expires_at__gt=now).order_by("started_at").first()


def has_sprinted(player: Player | None) -> bool:
    return player is not None and player.games.filter(kind=Kind.SPRINT).exists()


def start_sprint(player: Player, rules: RuleSet, *, clock_waits: bool = False) -> Game:
    """The player's running sprint, whatever its rules, or else a new one."""
    if running := running_sprint(player, timezone.now()):
        return running
    SPRINT_RATE.spend(player.public_id)
    seed = deals.sprint_seed(rules)
    with acting(player):
        start = clocks.start()
        return running_sprint(player, start["started_at"]) or Game.objects.create(
            kind=Kind.SPRINT,
            player=player,
            rules=rules.name,
            seed=seed,
            cards=" ".join(deal_of(seed)),
            expires_at=start["started_at"] + SPRINT_LIMIT,
            clock_waits=clock_waits,
            # Pending from the start, since a sprint that expires has no last move to set this.
            is_pending=True,
            **start,
        )
