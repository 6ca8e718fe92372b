"""Players who keep playing whatever happens to the servers, and the check that nothing was lost."""

import json
import os
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from websockets.exceptions import ConnectionClosed, InvalidHandshake

from tests.support.cases import SEED, WIN
from tests.support.processes import wait_until
from tests.support.remote import Remote

IS_LONG = os.environ.get("FAULTS") == "long"
PLAYERS, STRIDE, ROUNDS = (60, 80, 3) if IS_LONG else (6, 12, 1)
_IN_FLIGHT = 4
_PAUSE_S = 0.1
"""Keeps a player within the limit on messages a second."""
_LEAD = STRIDE + 120
"""How far a player goes unasked, so that a slow restart can't fill a game's log."""


class Player:
    """Plays `depth` moves of a known win and restarts, over and over, until told to finish."""

    def __init__(self, remote, game, sites, depth):
        self.remote, self.game, self.depth = remote, game, depth
        self._sites = cycle(sites)
        self.log = []
        self.ceiling = 0
        self.acknowledged = {}
        self.errors = Counter()
        self.close_codes = []
        self._unacknowledged = {}
        self._has_won = False

    def play(self, stop):
        while not stop.is_set() and not self._is_done():
            self.remote.site = next(self._sites)
            try:
                with self.remote.socket(f"/ws/games/{self.game}") as socket:
                    self._play_on(socket, stop)
            except ConnectionClosed as closed:
                self.close_codes.append(closed.rcvd and closed.rcvd.code)
            except (OSError, InvalidHandshake):
                pass
            stop.wait(_PAUSE_S)

    def _is_done(self):
        return self._has_won and not self._unacknowledged

    def _play_on(self, socket, stop):
        while self._hear(socket.receive()) != "state":
            pass
        while not self._is_done() and not stop.wait(_PAUSE_S):
            self._unacknowledged = self._unacknowledged or self._next_moves()
            try:
                for message in self._unacknowledged.values():
                    socket.send(message)
                # Answers come in order, so the pong follows the last of them.
                socket.send({"type": "ping"})
            except ConnectionClosed:
                # What the server said before it closed is still to be read.
                pass
            while self._hear(socket.receive()) != "pong":
                pass

    def _next_moves(self):
        log, messages = list(self.log), {}
        while len(messages) < _IN_FLIGHT and len(log) < self.ceiling and log[-1:] != WIN[-1:]:
            after = log[-1] if log else ""
            reached = WIN.index(after) + 1 if after in WIN else 0
            log.append(WIN[reached] if reached < self.depth else "restart")
            messages[len(log)] = {"type": "move", "seq": len(log), "move": log[-1], "after": after}
        return messages

    def _hear(self, message):
        kind, seq = message["type"], message.get("seq")
        if kind == "state":
            log = [entry["move"] for entry in message["log"]]
            assert log[: len(self.log)] == self.log, "A state lacks an acknowledged move."
            self.log = log
        elif kind == "moved":
            entry = message["move"], message["elapsed_ms"]
            assert self.acknowledged.setdefault(seq, entry) == entry, "An answer has changed."
            assert seq <= len(self.log) + 1, "An entry was skipped."
            self.log[seq - 1 : seq] = [message["move"]]
            self._unacknowledged.pop(seq, None)
        elif kind == "error":
            self.errors[message["code"]] += 1
            if message["code"] in ("out_of_step", "game_over"):
                self._unacknowledged = {}
            else:
                assert message["code"] in ("unavailable", "slow_down"), json.dumps(message)
                if seq is None and message["code"] == "slow_down":
                    return "pong"
        self._has_won |= message.get("status") == "won"
        return kind


class Crowd:
    """Leaving its `with` wins every game, and checks each log against what was acknowledged.

    Players begin on the sites in turn, and try the next when they lose one. With `rivals`, each
    game is played on every site at once, by players who disagree about when to restart.
    """

    def __init__(self, *sites, rivals=False):
        self._site = sites[0]
        self.games = {}
        for number in range(PLAYERS):
            owner = Remote(self._site)
            game = owner.start_practice(seed=SEED)
            self.games[game] = []
            for turn in range(len(sites)) if rivals else [number % len(sites)]:
                remote = Remote(sites[turn])
                remote.cookies = owner.cookies
                depth = 2 + turn if rivals else 20 + number % 20
                self.games[game].append(Player(remote, game, sites[turn:] + sites[:turn], depth))
        self.players = [player for players in self.games.values() for player in players]
        self._stop = threading.Event()
        self._threads = ThreadPoolExecutor(len(self.players))

    def __enter__(self):
        self._playing = [self._threads.submit(each.play, self._stop) for each in self.players]
        return self

    def __exit__(self, kind, *_):
        try:
            if kind is None:
                self._finish()
                self._check_logs()
        finally:
            self._stop.set()
            self._threads.shutdown()

    def until(self, condition, what):
        """Wait until `condition(player)` holds for all of them."""

        def holds():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return all(map(condition, self.players))

        wait_until(holds, what)

    def advance(self):
        """Wait until every game is a stride further. Play goes on, into the next fault."""
        starts = {player: len(player.log) for player in self.players}
        for player, start in starts.items():
            player.ceiling = start + _LEAD
        self.until(lambda player: len(player.log) >= starts[player] + STRIDE, "play to go on")

    def until_refused(self):
        """Wait until every player has been told, from now on, that storage is down."""
        before = {player: player.errors["unavailable"] for player in self.players}
        for player in self.players:
            player.ceiling += 2 * _IN_FLIGHT
        self.until(lambda player: player.errors["unavailable"] > before[player], "a refusal")

    def count_acknowledged(self):
        return sum(len(player.acknowledged) for player in self.players)

    def _finish(self):
        for player in self.players:
            player.depth, player.ceiling = len(WIN), float("inf")
        playing = dict(zip(self.players, self._playing, strict=True))
        self.until(lambda player: playing[player].done(), "every game to be won")
        for each in self._playing:
            each.result()

    def _check_logs(self):
        for game, players in self.games.items():
            owner = players[0].remote
            owner.site = self._site
            replay = owner.get(f"/api/v1/games/{game}/replay").json()
            stored = [(row["seq"], (row["move"], row["elapsed_ms"])) for row in replay["moves"]]
            acknowledged = {entry for each in players for entry in each.acknowledged.items()}
            assert stored == sorted(acknowledged)
            assert [seq for seq, _ in stored] == list(range(1, len(stored) + 1))
            assert replay["status"] == "won"
