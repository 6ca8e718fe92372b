import json
import logging
import re
import sqlite3
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.server.logs import Lines
from games import metrics
from games.engine import deal_of
from tests.support.cases import SEED, WIN
from tests.support.processes import PATIENCE, ROOT, Port, Site, wait_until
from tests.support.remote import Remote

LIVE_SEED = "0123456789abcdef" * 2


class Measured(Site):
    def __init__(self, flags=(), **settings):
        self.metrics_port = Port()
        super().__init__(flags=["--metrics-port", self.metrics_port.number, *flags], **settings)

    def read(self):
        url = f"http://127.0.0.1:{self.metrics_port.number}/metrics"
        text = httpx.get(url, trust_env=False, timeout=PATIENCE).text
        return {
            ":".join(
                [sample.name.removeprefix("farmers_wife_"), *sample.labels.values()]
            ): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }


def test_a_server_counts_a_game_and_logs_its_failures_without_their_secrets():
    with Measured() as site:
        player = Remote(site.deal_today().start())
        assert player.get("/metrics").status_code == 404
        game = player.start_practice(seed=SEED)
        assert player.post(f"/api/v1/games/{game}/hint").is_success
        with player.socket(f"/ws/games/{game}") as socket:
            socket.receive("state")
            assert (site.read()["sockets"], site.read()["rooms"]) == (1, 1)
            player.play(game, WIN)
        wait_until(lambda: site.read()["sockets"] == 0, "the sockets to close")
        read = site.read()
        assert read["moves_total"] == read["commit_seconds_count"] == len(WIN)
        assert read["acknowledgement_seconds_count"] == len(WIN) // metrics.SAMPLE
        assert read["solver_seconds_count"] >= 1
        assert read["queue_depth:writer"] == read["moves_unstored_total"] == 0

        with closing(sqlite3.connect(site.settings["DATA_DIR"] / "db.sqlite3", PATIENCE)) as db:
            db.execute("ALTER TABLE friends_league RENAME TO lost")
            db.execute("ALTER TABLE accounts_player RENAME TO gone")
        for path in ("/invitations/S3cretS3cretS3cr", "/account/reset/1-s3cret"):
            assert Remote(site).get(path).status_code == 503
        assert site.read()["log_records_total:error"] >= 2
        site.metrics_port.release()

        greeting = f"Farmer's Wife is at {site.url}/ (Ctrl-C stops it)"
        lines = site.output.split("\n")[:-1]
        lines.remove(greeting)
        records = [json.loads(line) for line in lines]
        assert all({"time", "level", "logger", "message"} <= set(each) for each in records)
        assert "/invitations/[hidden]" in site.output
        assert "/account/reset/[hidden]" in site.output
        assert "s3cret" not in site.output.lower()


def test_every_metric_is_documented():
    page = (ROOT / "docs" / "operators" / "operations.md").read_text()
    names = re.findall(r'"\{_OURS\}_(\w+)"', (ROOT / "games" / "metrics.py").read_text())
    assert names
    assert [name for name in names if not re.search(f"`{name}(_total)?`", page)] == []


@pytest.mark.parametrize("as_json", [True, False])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("signed with the-site's-key", "site's-key"),
        ("password p@ss word refused", "p@ss word"),
        ("no route to redis://:abc@cache:6379", "abc"),
        ("/account/login?next=%2Finvitations%2FAbCd1234", "AbCd1234"),
        ("/api/v1/invitations/AbCd1234", "AbCd1234"),
        ("no route to redis://cache:6379?password=abc&db=1", "abc"),
        ("AUTH in-the-query failed", "in-the-query"),
        ("violates a constraint\nDETAIL:  Failing row contains (1, mine).", "mine"),
        (f"KeyError: {LIVE_SEED}", LIVE_SEED),
        (" ".join(deal_of(LIVE_SEED)), " ".join(deal_of(LIVE_SEED)[-2:])),
        (repr(deal_of(LIVE_SEED)), repr(deal_of(LIVE_SEED)[20])),
    ],
)
def test_neither_a_message_nor_its_traceback_shows_a_secret(text, secret, as_json):
    urls = ["postgres://a:p%40ss%20word@db/x", "redis://cache?password=in-the-query"]
    lines = Lines(as_json=as_json, key="the-site's-key", urls=urls)
    failure = (ValueError, ValueError(text), None)
    line = lines.format(logging.LogRecord("x", logging.ERROR, "", 0, "Met %s", (text,), failure))
    assert secret not in line
    assert line.count("[hidden]") >= 2
    assert "ValueError" in (json.loads(line)["exception"] if as_json else line)
