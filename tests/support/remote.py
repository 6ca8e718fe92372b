"""A visitor without a browser: HTTP and sockets to a running site, as any client would."""

import json
from contextlib import contextmanager

import httpx
from websockets.sync.client import ClientConnection, connect

_PATIENCE = 60


class _Connection(ClientConnection):
    def send_data(self):
        """Unlike a browser, the library drops the last messages if it answers a close too late."""
        try:
            super().send_data()
        except ConnectionError:
            if self.protocol.close_rcvd is None:
                raise


class RemoteSocket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, message):
        """Send a dict as JSON, and text or bytes as they are."""
        self.connection.send(json.dumps(message) if isinstance(message, dict) else message)

    def receive(self, kind=None):
        """The next message, or the next of one type."""
        while True:
            message = json.loads(self.connection.recv(_PATIENCE))
            if kind in (None, message["type"]):
                return message


class Remote:
    """Holds a visitor's cookies. Setting `site` carries them to another server."""

    def __init__(self, site):
        self.site = site
        self.cookies = {}

    def _headers(self):
        headers = {"Origin": self.site.url}
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={text}" for name, text in self.cookies.items())
        return headers

    def _request(self, method, path, headers, **options):
        response = httpx.request(
            method,
            self.site.url + path,
            headers=self._headers() | headers,
            timeout=_PATIENCE,
            trust_env=False,
            # There is no TLS here, and loading the certificates takes longer than the request.
            verify=False,
            **options,
        )
        self.cookies |= dict(response.cookies)
        return response

    def get(self, path, headers=None):
        return self._request("GET", path, headers or {})

    def post(self, path, body=None, headers=None):
        if "csrftoken" not in self.cookies:
            self.get("/api/v1/me")
        headers = {"X-CSRFToken": self.cookies["csrftoken"]} | (headers or {})
        return self._request("POST", path, headers, json=body or {})

    def _start(self, path, body):
        response = self.post(path, body)
        assert response.is_success, response.text
        return response.json()["id"]

    def start_daily(self):
        """Start today's ranked attempt, and return the game's id."""
        return self._start("/api/v1/daily/game", {})

    def start_practice(self, **body):
        return self._start("/api/v1/games", body)

    @contextmanager
    def socket(self, path, headers=None):
        with connect(
            self.site.url.replace("http", "ws", 1) + path,
            additional_headers=self._headers() | (headers or {}),
            proxy=None,
            open_timeout=_PATIENCE,
            max_queue=None,
            create_connection=_Connection,
        ) as connection:
            yield RemoteSocket(connection)

    def play(self, game_id, moves):
        """Play on from where the game stands, and return each move's `moved`."""
        answers = []
        with self.socket(f"/ws/games/{game_id}") as socket:
            for seq, move in enumerate(moves, socket.receive("state")["seq"] + 1):
                socket.send({"type": "move", "seq": seq, "move": move})
                answers.append(socket.receive())
                assert answers[-1]["type"] == "moved", answers[-1]
        return answers
