"""`make bench-boards`: boards and standings on PostgreSQL, with a million results and a tenth."""

import argparse
import datetime as dt
import os
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.test import Client
from django.utils import timezone

from tests.support.processes import Postgres

DAYS = 10
ROUNDS = 30
_LADDER = "/api/v1/leaderboards/ladder"

_PLAYERS = """
INSERT INTO accounts_player ({columns}, name, name_key)
SELECT {columns}, 'Player ' || n, 'player' || n FROM accounts_player, generate_series(2, %s) n"""
# Times are log-normal around five minutes. The scorer then raises the fastest to their tiers.
_WINS = """
INSERT INTO games_game (public_id, player_id, daily_id, kind, rules, cards, head_start, bar,
    started_at, expires_at, outcome, time_ms, moves, undos, points, boot, clock_waits, hold,
    is_proven, is_pending)
SELECT d.id || '_' || p.id, p.id, d.id, 'attempt', d.rules, d.cards, 0, '', d.opens_at, d.closes_at,
    'won', 300000 * exp(0.5 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())),
    60, p.id % 3, 10, '', false, '', p.id % 2 = 0, false
FROM games_dailydeal d, accounts_player p ORDER BY d.id"""
# Each player's pace is log-normal around five minutes, and each sprint's around that.
_SPRINTS = """
INSERT INTO games_game (public_id, player_id, kind, rules, cards, head_start, bar, started_at,
    expires_at, outcome, time_ms, moves, undos, boot, clock_waits, hold, is_proven, is_pending)
SELECT 's' || n || '_' || p.id, p.id, 'sprint', 'classic', '', 0, '', now() - n * interval '1 day',
    now(), 'won', least(899000, pace * (0.7 + 0.6 * random())), 60, 0, '', false, '', false, false
FROM generate_series(1, 10) n, (
    SELECT id, 300000 * exp(0.4 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())) AS pace
    FROM accounts_player) p"""


def fill(players: int) -> None:
    """Every player has won each of the last ten dailies, and ten sprints."""
    from accounts.guests import new_guest
    from accounts.models import Player
    from games.models import DailyDeal
    from leaderboards.ladder import rungs
    from leaderboards.models import Tally
    from leaderboards.standings import scoring
    from tests.support.visitors import deal_today

    call_command("migrate", verbosity=0)
    dailies = [
        deal_today(now=timezone.now() - dt.timedelta(days=back)) for back in range(DAYS)[::-1]
    ]
    new_guest()
    own = {"id", "name", "name_key"}
    columns = ", ".join(str(f.column) for f in Player._meta.concrete_fields if f.column not in own)
    with connection.cursor() as cursor:
        cursor.execute(_PLAYERS.format(columns=columns), [players])
        cursor.execute(_WINS)
        cursor.execute(_SPRINTS)
        cursor.execute("ANALYZE")
        Tally.objects.bulk_create(
            Tally(daily=daily, scored=players, is_stale=True) for daily in dailies
        )
        scoring.catch_up()
        dates = list(DailyDeal.objects.values_list("date", flat=True))
        for first in range(1, players + 1, 2000):
            scoring.restate(range(first, first + 2000), dates)
            rungs.restate(range(first, first + 2000), timezone.now())
        cursor.execute("VACUUM ANALYZE")


def requests() -> dict[str, Callable[[], Any]]:
    from games.actions.dailies import today
    from leaderboards.daily import ranks
    from leaderboards.models import Rung

    daily = today(timezone.now())
    stranger, last = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    last.force_login(ranks.wins(daily).reverse()[0].player)
    sprinter = Client(HTTP_HOST="localhost")
    sprinter.force_login(Rung.objects.latest("average_ms").player)
    board = f"/api/v1/leaderboards/daily/{daily.date}"
    standings = "/api/v1/leaderboards/standings"
    return {
        "Top page, API": lambda: stranger.get(board),
        "Top page, HTML": lambda: stranger.get("/leaderboards/"),
        "With the rank and neighbours of the slowest winner": lambda: last.get(board),
        "Weekly standings with that viewer's rank": lambda: last.get(f"{standings}/week"),
        "Monthly standings": lambda: last.get(f"{standings}/month"),
        "All-time standings": lambda: last.get(f"{standings}/all"),
        "Ladder with the rank of its slowest player": lambda: sprinter.get(_LADDER),
        "Top page of proven times": lambda: stranger.get(f"{board}?proven=1"),
        "Histogram": lambda: stranger.get(f"{board}/histogram"),
        "Top page without undo": lambda: stranger.get(f"{board}?no_undo=1"),
    }


def use(url: str) -> None:
    connection.close()
    connections["default"].close_pool()  # type: ignore[attr-defined]
    settings.DATABASES["default"]["NAME"] = url.rpartition("/")[2]


def timed(request: Callable[[], Any]) -> float:
    start = time.perf_counter()
    status = request().status_code
    assert status == 200, status
    return (time.perf_counter() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000)
    players = parser.parse_args().players
    with Postgres() as server:
        server.start()
        urls = {size: server.new_database() for size in (players // 10, players)}
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATABASE_URL=urls[players],
            DATA_DIR=str(server.folder / "site"),
            RATE_LIMITS="off",
        )
        django.setup()
        asked = {}
        for size, url in urls.items():
            use(url)
            fill(size)
            asked[size] = requests()
        times: dict[tuple[str, int], list[float]] = {}
        # The sizes take turns, so that both meet the same noise.
        for _ in range(3):
            for size, url in urls.items():
                use(url)
                for name, request in asked[size].items():
                    timed(request)
                    times.setdefault((name, size), []).extend(
                        timed(request) for _ in range(ROUNDS // 3)
                    )
        use(urls[players])
    print(f"Median ms with {players // 10:,} and {players:,} results a day, for {DAYS} days")
    for name in asked[players]:
        small, large = (median(times[name, size]) for size in urls)
        print(f"{name:52} {small:6.1f} {large:6.1f} {large / small:5.2f}x")


if __name__ == "__main__":
    main()
