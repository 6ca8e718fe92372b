"""What the workers of one `serve` share, through a private folder: their reports, and a leader.

The leader is whichever worker holds a lock file. It runs the timed jobs and serves the metrics.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout
from prometheus_client import generate_latest

from games import supervision

_STALE_S = 10


class Report(NamedTuple):
    worker: int
    failing: list[str]
    metrics: str


class Crew:
    def __init__(self, folder: Path, size: int, number: int) -> None:
        self.size = size
        self._folder, self._number = folder, number
        self._lead = FileLock(folder / "leader", thread_local=False)

    def try_to_lead(self) -> bool:
        """Whether this worker is the leader. The kernel frees the lock when a leader dies."""
        with suppress(Timeout):
            if not self._lead.is_locked:
                self._lead.acquire(timeout=0)
        return self._lead.is_locked

    def report(self) -> None:
        report = Report(self._number, supervision.failing(), generate_latest().decode())
        draft = self._folder / f"{self._number}.draft"
        draft.write_text(json.dumps(report))
        draft.replace(draft.with_suffix(".json"))

    def reports(self) -> Iterator[Report]:
        """The latest report of each worker that is still alive."""
        for file in sorted(self._folder.glob("*.json")):
            if time.time() - file.stat().st_mtime < _STALE_S:
                yield Report(*json.loads(file.read_text()))


joined: Crew | None = None
"""This process's crew, or None if it is the only server process."""
