"""No page may read all of a table that grows with the site's age."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import new_guest
from tests.security.routes import all_routes, filled, furnish
from tests.support.results import add_win, day
from tests.support.visitors import Visitor

LARGE = "games_game", "games_move"


def sqlite_scans(cursor, sql):
    """Scanning a partial index is fine, since each holds a small part of its table."""
    names = [*LARGE, *re.findall(rf'"(?:{"|".join(LARGE)})" (\w\d+)', sql)]
    steps = [row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
    scans = [step for step in steps if re.match(rf"SCAN ({'|'.join(names)})\b", step)]
    return [scan for scan in scans if not re.search("held_wins|pending_games|unscored_wins", scan)]


def postgresql_scans(cursor, sql):
    """With so few rows a scan is the best plan, so this finds the scans that can't be avoided."""
    cursor.execute("SET LOCAL enable_seqscan = off")
    cursor.execute(f"EXPLAIN {sql}")
    return [
        step for [step] in cursor.fetchall() if re.search(f"Seq Scan on ({'|'.join(LARGE)})", step)
    ]


def test_no_page_or_feed_scans_the_games(ann, bob, daily, settings):
    settings.RATE_LIMITS = False
    for back in range(1, 4):
        add_win(day(-back), 60_000)
    values = furnish(ann, bob, daily)
    for _ in range(5):
        ann.win_sprint()
    scans_in = sqlite_scans if connection.vendor == "sqlite" else postgresql_scans
    found, checked = {}, 0
    # The health check reads one row, and stops.
    for route in set(all_routes()) - {"/healthz"}:
        with CaptureQueriesContext(connection) as queries:
            for visitor in (ann, Visitor()):
                visitor.get(filled(route, values)).getvalue()
        for sql in {query["sql"] for query in queries}:
            if sql.startswith("SELECT") and any(table in sql for table in LARGE):
                checked += 1
                with connection.cursor() as cursor:
                    if scans := scans_in(cursor, sql):
                        found[route] = scans, sql
    assert not found, "\n".join(map(str, found.items()))
    assert checked > 100


@pytest.mark.parametrize("has_won", [False, True])
def test_today_takes_a_league_member_twelve_queries(
    ann, daily, has_won, django_assert_max_num_queries
):
    ann.post("/api/v1/leagues", {"name": "Barn"})
    Visitor().post("/api/v1/events", {"name": "Another club's"})
    for back in (1, 3):
        add_win(day(-back), 60_000, ann.player)
    for ms in range(20):
        add_win(daily, 1000 + ms, new_guest())
    if has_won:
        ann.win_daily()
    ann.get("/")
    with django_assert_max_num_queries(12):
        assert "Barn" in ann.get("/").text
