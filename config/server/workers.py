"""Several server processes on one port. Gunicorn starts them, replaces them and stops them."""

import logging
import os
import shutil
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.base import Worker

from config.server import crew

Serve = Callable[[socket.socket, bool], None]
"""Serves on a socket until SIGTERM. The flag is set for the first worker, which greets."""


def supervise(serve: Serve, listener: socket.socket, size: int) -> None:
    """Never returns. Call it with no thread running and no database connection open."""
    folder, supervisor = tempfile.mkdtemp(prefix="farmers-wife-"), os.getpid()
    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": size,
        "worker_class": _Worker,
        "logger_class": _Logger,
        "pre_fork": _number,
        "graceful_timeout": 15,
        "timeout": 60,
        "control_socket_disable": True,
    }
    try:
        _Application(serve, Path(folder), options).run()
    finally:
        # A worker is a fork, and so it also leaves through here.
        if os.getpid() == supervisor:
            shutil.rmtree(folder)


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, serve: Serve, folder: Path, options: dict[str, Any]) -> None:
        self.serve, self.folder, self._options = serve, folder, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Serve:
        return self.serve


def _number(arbiter: Any, worker: Any) -> None:
    """A replacement takes the dead worker's number, so that its metrics keep their label."""
    taken = {each.number for each in arbiter.WORKERS.values()}
    worker.number = next(number for number in count(1) if number not in taken)


class _Worker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        crew.joined = crew.Crew(self.app.folder, self.cfg.workers, self.number)
        threading.Thread(target=self._watch, name="supervisor", daemon=True).start()
        self.app.serve(self.sockets[0].sock, self.age == 1)

    def handle_quit(self, *_: object) -> None:
        """Gunicorn would exit at once on Ctrl-C, without committing the waiting moves."""
        signal.raise_signal(signal.SIGTERM)

    def _watch(self) -> None:
        while self.alive and os.getppid() == self.ppid:
            self.notify()
            time.sleep(1)
        # The supervisor has died, or it asked for a stop before the server was listening.
        while True:
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(1)


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, _: object) -> None:
        """Leaves the format and the level to the site's own log."""
        self.error_log.propagate, self.loglevel = True, logging.WARNING
