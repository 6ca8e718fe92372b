"""`make bench-pages`: what each page and feed costs with a million games, and with a tenth."""

import argparse
from statistics import median

from benchmarks.rig import DATABASES, Rig, report, rig

ROUNDS = 15
MOST = 1.5


def paths(servers: Rig) -> list[str]:
    league, game = (f"/leagues/{servers.made['league']}", f"/games/{servers.made['won']}")
    board = "/api/v1/leaderboards/daily/today"
    return [
        *("/", "/play", "/sprint", "/puzzles/", "/live", "/api/v1/live", "/races/", "/leagues/"),
        *("/leaderboards/", board, f"{board}?proven=1", f"{board}/histogram", "/calendar/"),
        *("/leaderboards/ladder", "/leaderboards/standings/week", "/leaderboards/standings/all"),
        *("/api/v1/leaderboards/feed", league, game, f"{game}/replay", "/sitemap.xml"),
        *("/players/Player 1", f"/results/{servers.made['won']}"),
    ]


def timed(servers: Rig, path: str) -> float:
    answer = servers.visitor("Player 1").get(path)
    assert answer.status_code == 200, (path, answer.status_code)
    return float(answer.elapsed.total_seconds() * 1000)


def compare(small: Rig, large: Rig, database: str) -> bool:
    met = []
    for pair in zip(paths(small), paths(large), strict=True):
        # The sites take turns, so that both meet the same noise.
        rounds = [list(map(timed, (small, large), pair)) for _ in range(ROUNDS)]
        less, more = (median(times) for times in zip(*rounds, strict=True))
        figure = f"{more:.0f} ms against {less:.0f}, {more / less:.2f} times"
        met.append(report(f"{pair[1]}, {database}", figure, more <= MOST * less))
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1600)
    parser.add_argument("--days", type=int, default=3 * 365)
    parser.add_argument("--database", choices=DATABASES)
    options, met = parser.parse_args(), []
    for database in [options.database] if options.database else DATABASES:
        with (
            rig(database, history=(options.players, options.days // 10, 0)) as small,
            rig(database, history=(options.players, options.days, 0)) as large,
        ):
            met.append(compare(small, large, database))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
