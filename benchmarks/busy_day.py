"""Fills today's board with made-up winners, and times the screening of one more."""

import random
import time
from statistics import median

from django.db import connection, transaction
from django.utils import timezone

from accounts.guests import new_guest
from accounts.models import Player
from benchmarks.copies import winning_lines
from games.actions import dailies
from games.kinds import Kind
from games.models import DailyDeal, Game
from leaderboards import settling
from leaderboards.models import Trace
from leaderboards.standings import scoring
from tests.support.visitors import store_moves


def screening_ms(sizes: list[int]) -> list[float]:
    daily, medians = dailies.today(timezone.now()), []
    lines = winning_lines(daily.rule_set, daily.deal)
    for size in sizes:
        _add_winners(daily, range(daily.games.count(), size))
        times = []
        for _ in range(16):
            attempt = dailies.start_attempt(new_guest(), timezone.now())
            store_moves(attempt.public_id, next(lines), ms_per_move=4000)
            began = time.perf_counter()
            settling.catch_up(timezone.now())
            times.append((time.perf_counter() - began) * 1000)
        medians.append(median(times))
    scoring.catch_up()
    return medians


def _add_winners(daily: DailyDeal, numbers: range) -> None:
    chance, at = random.Random(0), daily.opens_at
    dealt = {"daily": daily, "rules": daily.rules, "cards": daily.cards, "kind": Kind.ATTEMPT}
    won = {"outcome": "won", "moves": 60, "undos": 0, "expires_at": daily.contested_until}
    with transaction.atomic():
        players = Player.objects.bulk_create(
            Player(name=f"P{n}", name_key=f"p{n}") for n in numbers
        )
        games = Game.objects.bulk_create(
            Game(player=player, started_at=at, time_ms=300_000 + player.pk, **dealt, **won)
            for player in players
        )
        # Each of 48 cards lands on one of four suits.
        lines = (sum(1 << 4 * card + chance.randrange(4) for card in range(48)) for _ in games)
        Trace.objects.bulk_create(
            Trace(daily=daily, game=game, placings=f"{bits:x}", reached_at=at, seq=60, traced_at=at)
            for game, bits in zip(games, lines, strict=True)
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
