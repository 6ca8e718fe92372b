"""`make bench-stalls`: how long a bystander waits while an old site does its slowest work."""

import argparse
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.rig import DATABASES, Rig, report, resident_kb, rig
from tests.support.cases import WIN
from tests.support.remote import Remote

MOST_MS, MOST_MB = 250, 500
_LOGIN = {"password": "three blind mice"}
_STANDINGS = "/api/v1/leaderboards/standings/all"
_UNSCORED = """SELECT 1 FROM leaderboards_tally WHERE is_stale UNION ALL SELECT 1 FROM games_game
WHERE kind = 'attempt' AND outcome = 'won' AND bar = '' AND points IS NULL"""


class Trials:
    def __init__(self, servers: Rig) -> None:
        self.site, self.made, self.visitor = servers.product, servers.made, servers.visitor

    def all(self) -> dict[str, Callable[[], object]]:
        decisions, ban = "/api/v1/moderation/decisions", {"action": "ban", "player": "Cheat"}
        return {
            "Pruning 2,000 guests": lambda: self.until_none(
                "SELECT 1 FROM accounts_player WHERE password = ''"
            ),
            "Deleting a veteran": lambda: self.correct("Leaver", "/api/v1/account/delete", _LOGIN),
            "Banning a veteran": lambda: self.correct("Moderator", decisions, ban),
            "Lifting that ban": lambda: self.correct("Moderator", f"{decisions}/1/reverse", {}),
            "Merging a veteran": lambda: self.correct(
                "Guest", "/api/v1/account/login", _LOGIN | {"name": "Player 100"}
            ),
            "30 log-ins at once": lambda: at_once(self.log_in, range(30)),
            "15 spreadsheets and 3 exports at once": lambda: at_once(
                self.download, [f"{_STANDINGS}/csv"] * 15 + ["/api/v1/account/export"] * 3
            ),
            "A league's feed to 200 sockets": self.feed_league,
        }

    def has_rows(self, query: str) -> bool:
        url, file = self.site.settings.get("DATABASE_URL"), self.site.settings["DATA_DIR"]
        database: Any = psycopg.connect(url) if url else sqlite3.connect(Path(file, "db.sqlite3"))
        with closing(database):
            return bool(database.execute(f"{query} LIMIT 1").fetchall())

    def until_none(self, query: str) -> None:
        while self.has_rows(query):
            time.sleep(0.5)

    def correct(self, name: str, path: str, body: dict[str, str]) -> None:
        """Posts a change and waits for the standings to update, while fifteen clients read them."""
        done = threading.Event()

        def read() -> None:
            while not done.wait(1):
                Remote(self.site).get(_STANDINGS).raise_for_status()

        with ThreadPoolExecutor(15) as threads:
            readers = [threads.submit(read) for _ in range(15)]
            try:
                self.visitor(name).post(path, body).raise_for_status()
                self.until_none(_UNSCORED)
            finally:
                done.set()
        for reader in readers:
            reader.result()

    def log_in(self, number: int) -> None:
        body = _LOGIN | {"name": f"Player {200 + number}"}
        Remote(self.site).post("/api/v1/account/login", body).raise_for_status()

    def download(self, path: str) -> None:
        self.visitor("Exporter").get(path).raise_for_status()

    def feed_league(self) -> None:
        league, date = self.made["league"], Remote(self.site).get("/api/v1/daily").json()["date"]
        with ExitStack() as opened:
            path = f"/ws/leagues/{league}/daily/{date}"
            members = [self.visitor(f"Player {number % 40}") for number in range(200)]
            sockets = [opened.enter_context(member.socket(path)) for member in members]
            for number in range(45, 50):
                for socket in sockets:
                    socket.receive("leaderboard")
                self.visitor(f"Player {number}").post(f"/api/v1/leagues/{league}/leave")


def at_once(work: Callable[[Any], None], items: Any) -> None:
    with ThreadPoolExecutor(len(items)) as threads:
        list(threads.map(work, items))


@contextmanager
def longest(step: Callable[[], object]) -> Iterator[list[float]]:
    """Repeats a step in the background, and keeps the longest that it took, in milliseconds."""
    done, most = threading.Event(), [0.0]

    def repeat() -> None:
        while not done.wait(0.1):
            began = time.perf_counter()
            step()
            most[0] = max(most[0], (time.perf_counter() - began) * 1000)

    with ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        try:
            yield most
        finally:
            done.set()
        repeating.result()


def measure(trials: Trials, name: str, work: Callable[[], object]) -> bool:
    bystander, sizes = trials.visitor("Bystander"), [0.0]
    moves = enumerate(cycle([*WIN[:-1], "restart"]), start=1)
    with bystander.socket(f"/ws/games/{trials.made['games'].pop()}") as socket:
        socket.receive("state")

        def move() -> None:
            seq, entry = next(moves)
            socket.send({"type": "move", "seq": seq, "move": entry})
            assert socket.receive()["type"] == "moved"

        with (
            longest(move) as moved,
            longest(lambda: bystander.get("/healthz").raise_for_status()) as health,
            longest(lambda: sizes.append(resident_kb(trials.site) / 1000)),
        ):
            began = time.perf_counter()
            work()
    figure = (
        f"a move waited {moved[0]:.0f} ms and health {health[0]:.0f} at most; "
        f"{max(sizes):.0f} MB; done in {time.perf_counter() - began:.1f} s"
    )
    return report(name, figure, max(moved + health) <= MOST_MS and max(sizes) < MOST_MB)


def run(database: str, players: int, days: int, only: str) -> bool:
    with rig(database, history=(players, days, 2000)) as servers:
        trials, site = Trials(servers), servers.product
        met = [
            measure(trials, f"{name}, {database}", work)
            for name, work in trials.all().items()
            if only.lower() in name.lower()
        ]
        assert "Traceback" not in site.output, site.output
        return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2000)
    parser.add_argument("--days", type=int, default=3 * 365)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--only", default="", help="a word of the trials' names")
    options = parser.parse_args()
    databases = [options.database] if options.database else DATABASES
    met = [run(each, options.players, options.days, options.only) for each in databases]
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
