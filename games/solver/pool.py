"""A process pool for the solver, so that a search never holds the server's GIL.

Pebble would replace only the alarm code. Its deadline follows the wall clock, which can jump, and
it kills the worker on a timeout, which forces a restart.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Busy(Exception):
    """The pool ran out of time or lost a process. The call may be tried again."""


class Pool:
    def __init__(self, processes: int, deadline_s: float, niceness: int) -> None:
        self._processes = processes
        self._deadline_s = deadline_s
        self._niceness = niceness
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None
        self._is_closed = False

    def run(self, work: Callable[..., T], *args: Any) -> T:
        """Blocks until the result is ready, so call it from a thread, never the event loop."""
        return self._run(self._started(), work, args, may_retry=True)

    def _run(
        self,
        executor: ProcessPoolExecutor,
        work: Callable[..., T],
        args: tuple[Any, ...],
        *,
        may_retry: bool,
    ) -> T:
        answer = None
        try:
            # Ctrl-C reaches the whole process group. A new worker inherits this thread's mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                answer = executor.submit(_within, self._deadline_s, work, *args)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            try:
                # Allow one deadline for starting a process, and one for the work.
                return answer.result(2 * self._deadline_s)
            finally:
                answer.cancel()
        except RuntimeError as error:
            # The executor has lost a process, or the interpreter is exiting.
            if not isinstance(error, BrokenExecutor) and "shutdown" not in str(error):
                raise
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            if may_retry and answer is None:
                # The worker died before this job was submitted, so the job is safe to retry.
                return self._run(self._started(), work, args, may_retry=False)
            raise Busy from None
        except (TimeoutError, CancelledError):
            raise Busy from None

    def close(self) -> None:
        with self._lock:
            executor, self._executor, self._is_closed = self._executor, None, True
        if executor:
            executor.shutdown(wait=False, cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._is_closed:
                raise Busy
            if self._executor is None:
                # Spawn, since a fork would inherit the server's sockets and held locks.
                context = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(
                    self._processes, context, _settle_in, (self._niceness,)
                )
            return self._executor


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, _give_up)
    # Lower the priority, so that the server's moves come before solving.
    os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Exits when the parent does. A worker would otherwise outlive a killed server."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _give_up(*_: object) -> NoReturn:
    raise TimeoutError


def _within(seconds: float, work: Callable[..., T], *args: Any) -> T:
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return work(*args)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
