"""Group commit: one thread commits all waiting entries, so batches grow with the load."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import Enum, auto

from django.db import Error, IntegrityError, connection

from games import metrics, supervision
from games.actions.entries import MAX_BATCH, Append, append_all
from games.live.hub import ENTRIES, Hub
from games.live.runtime import before_shut_down, singleton, spawn

logger = logging.getLogger(__name__)

_BUSY_INTERVAL_S = 0.008
"""The least interval between batched commits, or small ones would use all the spare CPU."""


class Fate(Enum):
    STORED = auto()
    TAKEN = auto()
    """The log already has an entry with this `seq`. It may be this one, from an earlier try."""
    FAILED = auto()


class Writer:
    def __init__(self) -> None:
        self._hub = singleton(Hub)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="writer")
        self._waiting: list[tuple[Append, asyncio.Future[Fate]]] = []
        self._writing: asyncio.Task[None] | None = None
        before_shut_down(self._close)
        metrics.QUEUED.labels("writer").set_function(lambda: len(self._waiting))

    def append(self, append: Append) -> asyncio.Future[Fate]:
        """Returns a future that resolves after the commit. Queue at most one entry per game."""
        fate: asyncio.Future[Fate] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, fate))
        if self._writing is None or self._writing.done():
            self._writing = spawn(self._write())
        return fate

    async def _write(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            appends, began = [append for append, _ in batch], loop.time()
            try:
                with metrics.COMMIT.time():
                    fates = await loop.run_in_executor(self._thread, _commit, appends)
            except Exception:
                logger.exception("The writer failed.")
                fates = [Fate.FAILED] * len(batch)
            stored = []
            for (append, future), fate in zip(batch, fates, strict=True):
                if not future.cancelled():
                    future.set_result(fate)
                if fate is Fate.STORED:
                    stored.append(append[:4])
            supervision.note_write("moves", worked=Fate.FAILED not in fates)
            metrics.count_batch(len(batch), len(stored))
            if stored:
                self._hub.tell_others(ENTRIES, stored)
            if len(batch) > 1:
                await asyncio.sleep(began + _BUSY_INTERVAL_S - loop.time())

    async def _close(self) -> None:
        if self._writing:
            await self._writing
        await asyncio.get_running_loop().run_in_executor(self._thread, _disconnect)
        self._thread.shutdown()


def _commit(appends: list[Append], *, retry: bool = True) -> list[Fate]:
    try:
        stored = append_all(appends)
    except IntegrityError:
        # A game was deleted during play. Retry one by one, so that the others succeed.
        if len(appends) == 1:
            return [Fate.TAKEN]
        return [fate for append in appends for fate in _commit([append])]
    except Error as error:
        _disconnect()
        if retry:
            # The connection may just be stale. If the commit succeeded, the retry returns TAKEN.
            return _commit(appends, retry=False)
        logger.error("%d entries could not be stored: %s", len(appends), error)
        return [Fate.FAILED] * len(appends)
    return [Fate.STORED if append.game_id in stored else Fate.TAKEN for append in appends]


def _disconnect() -> None:
    with suppress(Error):
        connection.close()
