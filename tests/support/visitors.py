"""Players in this process: a browser's cookies around Django's test client."""

from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.actions import dailies
from games.actions.entries import Append, append_all, result_of
from games.engine import deal_of
from games.models import DailyDeal, Game
from tests.support.cases import SEED, WIN


def deal_today(seed=SEED, now=None, rules="classic"):
    """Make the daily that is open now a known deal."""
    date, times = dailies.day_at(now or timezone.now())
    dealt = {"rules": rules, "seed": seed, "cards": " ".join(deal_of(seed))}
    rating = {"difficulty": date.isoweekday(), "par": len(WIN), "gentle_seed": "case-0"}
    return DailyDeal.objects.update_or_create(date=date, defaults=times | dealt | rating)[0]


def store_moves(game_id, moves, ms_per_move=1000):
    """Append to a game's log as the writer does, without a socket."""
    game = Game.objects.get(public_id=game_id)
    record = game.record()
    state, log = record.trail()[-1], list(record.moves)
    for move in moves:
        state = state.play(move)
        log.append(move)
        elapsed_ms = len(log) * ms_per_move
        result = result_of(state, log, elapsed_ms, kind=game.kind)
        assert append_all([Append(game.pk, len(log), move, elapsed_ms, result)])
    return game_id


class Visitor:
    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)

    def get(self, path, **query):
        return self.client.get(path, query)

    def post(self, path, body=""):
        if "csrftoken" not in self.client.cookies:
            self.get("/api/v1/me")
        token = {"X-CSRFToken": self.client.cookies["csrftoken"].value}
        return self.client.post(path, body, content_type="application/json", headers=token)

    @property
    def player(self):
        return Player.objects.get(pk=self.client.session["_auth_user_id"])

    @property
    def cookies(self):
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self.client.cookies.items())

    def start_daily(self):
        return self.post("/api/v1/daily/game").json()["id"]

    def start_practice(self, **body):
        return self.post("/api/v1/games", body).json()["id"]

    def win_daily(self, ms_per_move=1000):
        return store_moves(self.start_daily(), WIN, ms_per_move)

    def start_sprint(self, **body):
        return self.post("/api/v1/sprint", body).json()["id"]

    def win_sprint(self, ms_per_move=1000):
        return store_moves(self.start_sprint(), WIN, ms_per_move)
