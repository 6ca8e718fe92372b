"""A site with years of made-up results, written in SQL that both databases take."""

import datetime as dt
import json

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts.guests import new_guest
from accounts.models import Player
from accounts.names import guest_name, key_of
from config.upkeep.migrating import migrate
from friends.models import League
from games.actions import dailies
from games.actions.practice import start_practice
from games.engine import RULE_SETS, Record
from games.kinds import Kind
from games.models import DailyDeal, Game, Move
from leaderboards import settling
from leaderboards.standings.points import ANY_WIN, DAYS_IN_A_WEEK, TIERS, month_of, week_of
from tests.support.cases import SEED, WIN
from tests.support.results import add_sprint
from tests.support.visitors import deal_today, store_moves

PASSWORD = "three blind mice"
VETERANS = ("Leaver", "Cheat", "Guest", "Exporter")
"""These players have the fastest wins of every day, and only their games have logs."""

_WORTH = " ".join(f"WHEN place <= {last} THEN {points}" for last, points in TIERS)
_STATEMENTS = f"""
INSERT INTO games_game ({{copied}}, public_id, player_id, daily_id, started_at, expires_at, time_ms,
    points)
SELECT {{copied}}, 'd' || day || 'p' || who, who, day, opens_at, closes_at, ms,
    CASE {_WORTH} ELSE {ANY_WIN} END
FROM (SELECT * FROM games_game WHERE id = 1) model, (
    SELECT *, rank() OVER (PARTITION BY day ORDER BY ms) AS place FROM (
        SELECT d.id AS day, p.id AS who, opens_at, closes_at, CASE WHEN p.id <= {len(VETERANS)}
            THEN 60000 + p.id ELSE 90000 + (p.id * 7919 + d.id * 104729) * p.id % 600011 END AS ms
        FROM games_dailydeal d, accounts_player p
        WHERE d.id > 1 AND (p.id <= {len(VETERANS)} OR (p.id + d.id) % 5 < 3)) wins) ranked
ORDER BY day;
INSERT INTO games_move (game_id, seq, move, elapsed_ms)
SELECT g.id, seq, move, elapsed_ms FROM games_game g, games_move m
WHERE m.game_id = 1 AND g.id > 1 AND g.player_id <= {len(VETERANS)} ORDER BY g.id, seq;
INSERT INTO leaderboards_tally (daily_id, scored, is_stale)
SELECT daily_id, count(*), false FROM games_game WHERE points > 0 GROUP BY daily_id;
INSERT INTO leaderboards_standing (period, player_id, points, wins)
SELECT period, player_id, sum(CASE WHEN nth <= counted THEN points ELSE 0 END), count(*) FROM (
    SELECT period, counted, player_id, points,
        row_number() OVER (PARTITION BY period, player_id ORDER BY points DESC) AS nth
    FROM games_game g JOIN periods ON periods.daily_id = g.daily_id WHERE points > 0) days
GROUP BY period, player_id;
INSERT INTO leaderboards_standing (period, player_id, points, wins)
SELECT 'all', player_id, sum(points), sum(wins) FROM leaderboards_standing
WHERE length(period) = 7 GROUP BY player_id"""


def fill(players: int, days: int, idle_guests: int) -> None:
    """Prints, as JSON, the sessions and games that a benchmark needs."""
    migrate()
    now, password = timezone.now(), make_password(PASSWORD)
    names = [*VETERANS, "Moderator", *(f"Player {n}" for n in range(players - len(VETERANS) - 1))]
    with transaction.atomic():
        crowd = Player.objects.bulk_create(
            Player(name=name, name_key=key_of(name), password=password, is_guest=name == "Guest")
            for name in names
        )
        Player.objects.filter(name="Moderator").update(is_staff=True)
        _play(crowd[0], [deal_today(now=now - dt.timedelta(ago)) for ago in range(days, -1, -1)])
        for sprinter in crowd[:10] * 5:
            add_sprint(sprinter, 200_000 + sprinter.pk)
        settling.catch_up(now)
        league = League.objects.create(name="Barn", owner=crowd[5])
        league.memberships.bulk_create(
            league.memberships.model(league=league, player=each) for each in crowd[5:55]
        )
        idle = {guest_name(digits=7) for _ in range(idle_guests)}
        long_ago = now - dt.timedelta(days=30)
        Player.objects.bulk_create(Player(name=x, name_key=x, joined_at=long_ago) for x in idle)
        classic, bystander = RULE_SETS["classic"], new_guest()
        made = {
            "sessions": {each.name: _session(each) for each in crowd[:55]}
            | {"Bystander": _session(bystander)},
            "yet_to_play": [
                _session(each)
                for each in crowd[5:55]
                if not dailies.attempt_of(each, dailies.today(now))
            ],
            "won": Game.objects.get(pk=1).public_id,
            "games": [
                start_practice(bystander, Record.seeded(classic, SEED)).public_id for _ in range(20)
            ],
            "league": league.public_id,
        }
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    print(json.dumps(made))


def _play(first: Player, days: list[DailyDeal]) -> None:
    """Plays one real win on the first day, and copies it in SQL for all the other results."""
    daily = days[0]
    times = {"started_at": daily.opens_at, "expires_at": daily.closes_at}
    dealt = {"daily": daily, "rules": daily.rules, "cards": daily.cards}
    store_moves(
        Game.objects.create(player=first, kind=Kind.ATTEMPT, **dealt, **times).public_id, WIN
    )
    assert Move.objects.filter(game=1).exists()
    Game.objects.update(is_pending=False)
    own = {"id", "public_id", "player_id", "daily_id", "time_ms", "points", *times}
    copied = ", ".join(str(f.column) for f in Game._meta.concrete_fields if f.column not in own)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE periods (daily_id int, period text, counted int)")
        cursor.executemany(
            "INSERT INTO periods VALUES (%s, %s, %s)",
            [(each.pk, week_of(each.date), DAYS_IN_A_WEEK) for each in days]
            + [(each.pk, month_of(each.date), 31) for each in days],
        )
        for statement in _STATEMENTS.format(copied=copied).split(";"):
            cursor.execute(statement)


def _session(player: Player) -> str:
    client = Client()
    client.force_login(player)
    return client.cookies["sessionid"].value
