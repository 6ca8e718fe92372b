"""The sockets' surface, found by using each of them on a running site."""

import json
from collections import defaultdict
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.release.promises import fields_seen
from tests.support.cases import SEED, WIN
from tests.support.processes import wait_until
from tests.support.remote import Remote

GAME, RACE = "/ws/games/{}", "/ws/races/{}"
BOARD, LEAGUE = "/ws/leaderboards/daily/{}", "/ws/leagues/{}/daily/{}"
LADDER, LEAGUE_LADDER = "/ws/leaderboards/ladder", "/ws/leagues/{}/ladder"
EVENT, CHECK = "/ws/events/{}", "/ws/check"
_PAST_THE_ALLOWANCE = 3900


class Tour(ExitStack):
    """Notes all that it hears, by route. It starts a race at once, since that has a countdown."""

    def __init__(self, site):
        super().__init__()
        self.site = site
        self.messages, self.facts = defaultdict(list), defaultdict(set)
        self.ann, self.bob = Remote(site), Remote(site)
        self.race = self.ann.post("/api/v1/races", {"closed_tables": False}).json()["id"]
        self.bob.post(f"/api/v1/races/{self.race}/join")
        self.lobby = self.open(self.ann, RACE, self.race)
        self.hear(self.lobby, "race")
        self.ann.post(f"/api/v1/races/{self.race}/start")

    def open(self, visitor, route, *values, query=""):
        socket = self.enter_context(visitor.socket(route.format(*values) + query))
        socket.route = route
        return socket

    def hear(self, socket, *kinds):
        """Reads up to a message of one of these types."""
        while True:
            message = socket.receive()
            self.messages[f"{socket.route} {message['type']}"].append(message)
            if message["type"] in kinds:
                return message

    def ask(self, socket, case, message):
        socket.send(message)
        answer = self.hear(socket, "moved", "error", "pong")
        self.facts[socket.route].add(f"{case}: {answer.get('code', answer['type'])}")

    def hear_out(self, socket, case):
        try:
            self.hear(socket)
        except ConnectionClosed as closed:
            self.facts[socket.route].add(f"{case}: closes with {closed.rcvd and closed.rcvd.code}")

    def be_refused(self, case, visitor, route, *values):
        socket = self.open(visitor, route, *values)
        self.facts[route].add(f"{case}: {self.hear(socket, 'error')['code']}")
        self.hear_out(socket, case)

    def use_everything(self):
        self._practise()
        self._pause_and_deal_the_stock()
        self._race()
        self._join_an_event()
        self._win_the_daily()
        self._be_turned_away()

    def stop_the_site(self):
        """Ends the tour, and returns the surface."""
        socket = self.open(self.ann, GAME, self.ann.start_practice(seed=SEED))
        self.hear(socket, "state")
        self.site.stop()
        for each in (socket, self.lobby):
            self.hear_out(each, "the server stops")
        return {route: {"has": sorted(facts)} for route, facts in self.facts.items()} | {
            name: {"gives": fields_seen(heard)} for name, heard in self.messages.items()
        }

    def _practise(self):
        game = self.ann.start_practice(seed=SEED)
        player = self.open(self.ann, GAME, game, query="?watchers=1")
        watcher = self.open(self.bob, GAME, game)
        self.hear(watcher, "state")
        self.hear(player, "watchers")
        first = {"type": "move", "seq": 1, "move": WIN[0]}
        self.ask(watcher, "a watcher's move", first)
        for case, message in {
            "a ping": {"type": "ping"},
            "a ping with an unknown field": {"type": "ping", "other": 1},
            "no JSON": "{",
            "a binary frame": b"{}",
            "no such type": {"type": "nothing"},
            "no move": first | {"move": "?"},
            "a move against the rules": first | {"move": "undo"},
            "a move": first,
            "a move again": first,
            "a move with an unknown field": first | {"other": 1},
            "a move with a null after": first | {"after": None},
            "a move in a frame of 4096 bytes": json.dumps(first).ljust(4096),
            "the largest seq": first | {"seq": 2**31 - 1},
            "a move with the wrong after": first | {"seq": 2, "move": WIN[1], "after": "undo"},
            "a move with after": first | {"seq": 2, "move": WIN[1], "after": WIN[0]},
            "undo": first | {"seq": 3, "move": "undo"},
            "restart": first | {"seq": 4, "move": "restart"},
            "resign": first | {"seq": 5, "move": "resign"},
            "a move after the end": first | {"seq": 6},
        }.items():
            self.ask(player, case, message)
        player.send(" " * 100_000)
        self.hear_out(player, "a frame of 100 KB")

    def _pause_and_deal_the_stock(self):
        game = self.ann.start_practice(seed=SEED, rules="scorpion")
        player = self.open(self.ann, GAME, game, query="?clock=1")
        self.hear(player, "state")
        self.ann.post(f"/api/v1/games/{game}/pause")
        self.hear(player, "clock")
        deal = {"type": "move", "seq": 1, "move": "stock", "played_ms": 1}
        self.ask(player, "the stock, with played_ms", deal)
        self.ask(player, "the stock twice", deal | {"seq": 2})

    def _join_an_event(self):
        check = self.open(self.bob, CHECK)
        self.hear_out(check, "a check")
        event = self.ann.post("/api/v1/events", {"name": "Club night"}).json()["id"]
        self.ann.post(f"/api/v1/events/{event}/join")
        self.hear(self.open(self.bob, EVENT, event), "event")
        self.be_refused("no such event", self.bob, EVENT, "nothing")

    def _win_the_daily(self):
        date = self.ann.get("/api/v1/daily").json()["date"]
        game = self.ann.start_daily()
        self.be_refused("a spoiler", self.bob, GAME, game)
        self.hear(self.open(self.ann, GAME, game), "state")
        self.messages[f"{GAME} moved"] += self.ann.play(game, WIN)
        self.hear(self.open(self.ann, GAME, game), "state")
        league = self.ann.post("/api/v1/leagues", {"name": "Mice"}).json()["id"]
        self.be_refused("no member", self.bob, LEAGUE, league, date)
        self.be_refused("no member", self.bob, LEAGUE_LADDER, league)
        self.hear(self.open(self.ann, LEAGUE_LADDER, league), "ladder")
        self.hear(self.open(self.bob, LADDER, query="?rules=open"), "ladder")
        for case, socket in {
            "?proven=1": self.open(self.bob, BOARD, date, query="?proven=1"),
            "everyone": self.open(self.bob, BOARD, date),
            "?members=1": self.open(self.bob, BOARD, date, query="?members=1"),
            "?no_undo=1": self.open(self.bob, BOARD, date, query="?no_undo=1"),
            "a member": self.open(self.ann, LEAGUE, league, date),
        }.items():
            total = self.hear(socket, "leaderboard")["total"]
            self.facts[socket.route].add(f"{case}: lists {total} of a guest's one win")

    def _race(self):
        game = wait_until(
            lambda: self.ann.get(f"/api/v1/races/{self.race}").json()["game"], "the race to start"
        )
        self.hear(self.open(Remote(self.site), GAME, game), "waiting")
        self.hear(self.open(self.ann, GAME, game), "state")
        for racer in (self.ann, self.bob):
            racer.play(racer.get(f"/api/v1/races/{self.race}").json()["game"], ["resign"])
        self.ann.post(f"/api/v1/races/{self.race}/rematch")
        while not self.hear(self.lobby, "race")["rematch"]:
            pass

    def _be_turned_away(self):
        self.be_refused("no such game", self.bob, GAME, "nothing")
        self.be_refused("no such race", self.bob, RACE, "nothing")
        self.be_refused("no such date", self.bob, BOARD, "nothing")
        game = self.bob.start_practice(seed=SEED)
        try:
            self.enter_context(self.bob.socket(GAME.format(game), {"Origin": "http://localhost"}))
        except InvalidStatus as refusal:
            self.facts[GAME].add(f"another origin: HTTP {refusal.response.status_code}")
        socket = self.open(self.bob, GAME, game)
        self.hear(socket, "state")
        self._flood(self.open(self.bob, GAME, game))
        self.bob.post("/api/v1/account/delete")
        self.hear_out(socket, "the login ends")

    def _flood(self, socket):
        for _ in range(_PAST_THE_ALLOWANCE):
            socket.send({"type": "ping"})
        self.facts[GAME].add(f"too many messages: {socket.receive('error')['code']}")
        socket.connection.close()
