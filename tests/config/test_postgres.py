from tests.operations.test_backups import run
from tests.support.cases import SEED, WIN
from tests.support.processes import PgBouncer, Postgres, Redis, Site, wait_until
from tests.support.remote import Remote


def test_two_servers_start_at_once_and_a_move_on_one_reaches_a_socket_on_the_other(postgres):
    with Redis() as redis:
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.start().url,
            "SECRET_KEY": "the same on both",
        }
        with Site(**shared) as one, Site(**shared) as other:
            one.launch()
            other.launch()
            player, watcher = Remote(one.wait()), Remote(other.wait())
            game = player.start_practice(seed=SEED)
            with watcher.socket(f"/ws/games/{game}") as socket:
                assert socket.receive("state")["role"] != "player"
                (moved,) = player.play(game, WIN[:1])
                assert socket.receive("moved") == moved

            player.site = other
            assert player.play(game, WIN[1:])[-1]["status"] == "won"
            assert "Traceback" not in one.output + other.output


def test_health_follows_the_database_down_and_up_again():
    with Postgres() as postgres, Site(DATABASE_URL=postgres.start().new_database()) as site:
        visitor = Remote(site.start())
        assert visitor.get("/healthz").status_code == 200

        postgres.stop()
        down = visitor.get("/healthz")
        assert (down.status_code, down.json()["code"]) == (503, "unavailable")

        postgres.start()
        wait_until(lambda: visitor.get("/healthz").status_code == 200, "health to return")


def test_the_first_query_succeeds_after_a_full_pool_has_lost_its_connections(postgres):
    code = """
import psycopg
from django.db import connection
connection.pool.open()
for held in [connection.pool.getconn(timeout=60) for _ in range(connection.pool.max_size)]:
    connection.pool.putconn(held)
with psycopg.connect(**connection.get_connection_params()) as other:
    print(*other.execute(
        "SELECT count(pg_terminate_backend(pid, 30000)) FROM pg_stat_activity"
        " WHERE datname = current_database() AND usename = user AND pid <> pg_backend_pid()"
        " AND backend_type = 'client backend'"
    ).fetchone())
print(*connection.cursor().execute("SELECT 'answered'").fetchone())
"""
    with Site(DATABASE_URL=postgres.new_database()) as site:
        assert site.python(code).split() == ["20", "answered"]


def test_a_site_works_behind_pgbouncer_in_transaction_mode(postgres, tmp_path):
    with (
        PgBouncer(postgres) as bouncer,
        Site(DATABASE_URL=bouncer.start().url_of(postgres.new_database())) as site,
    ):
        for _ in range(3):
            run(site, "migrate")
        player = Remote(site.deal_today().start())
        assert player.play(player.start_daily(), WIN)[-1]["status"] == "won"
        for path in ("daily/today", "standings/all") * 4:
            sheet = player.get(f"/api/v1/leaderboards/{path}/csv")
            assert (sheet.status_code, len(sheet.text.splitlines())) == (200, 2)
        assert player.get("/api/v1/account/export").is_success
        assert run(site, "verify") == "Games replayed: 1. Faulty: 0.\n"
        run(site, "backup", tmp_path / "site.jsonl")
        assert "Traceback" not in site.output
        with Site(DATABASE_URL=bouncer.url_of(postgres.new_database())) as copy:
            run(copy, "restore", tmp_path / "site.jsonl")
