"""One server's Prometheus metrics. For speed, none is updated on every move."""

from prometheus_client import Counter, Gauge, Histogram

_OURS = "farmers_wife"
_QUICK = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_SLOW = (0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60)

SAMPLE = 16
"""One in this many entries of a game is timed."""

SOCKETS = Gauge(f"{_OURS}_sockets", "Open websockets")
ROOMS = Gauge(f"{_OURS}_rooms", "Games that have a player or a watcher here")
QUEUED = Gauge(f"{_OURS}_queue_depth", "Work that waits", ["queue"])
MOVES = Counter(f"{_OURS}_moves", "Log entries committed")
UNSTORED = Counter(f"{_OURS}_moves_unstored", "Entries whose commit failed or found them taken")
COMMIT = Histogram(f"{_OURS}_commit_seconds", "Storing one batch of entries", buckets=_QUICK)
ACKNOWLEDGEMENT = Histogram(
    f"{_OURS}_acknowledgement_seconds", "From a move's arrival to its answer", buckets=_QUICK
)
SOLVING = Gauge(f"{_OURS}_solver_calls", "Calls that the solver's pool runs or holds")
SOLVED = Histogram(f"{_OURS}_solver_seconds", "A solver call, with its wait", buckets=_SLOW)
SOLVER_BUSY = Counter(f"{_OURS}_solver_refusals", "Solver calls refused as busy")
FAILURES = Counter(f"{_OURS}_loop_failures", "Unexpected errors in background work", ["loop"])
LOGGED = Counter(f"{_OURS}_log_records", "Warnings and errors", ["level"])


def count_batch(size: int, stored: int) -> None:
    MOVES.inc(stored)
    if stored < size:
        UNSTORED.inc(size - stored)
