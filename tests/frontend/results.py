"""Stored games for the pages to show."""

from accounts.models import Player
from games.actions.dailies import start_attempt
from games.models import Game, Move
from tests.support.cases import WIN


def start(client):
    """Presses the front page's button, and returns the attempt."""
    return game_at(client.post("/daily/start"))


def game_at(response):
    assert response.status_code == 302, response.text
    return Game.objects.get(public_id=response.url.removeprefix("/games/"))


def finish(game, outcome="won", time_ms=187_420):
    log = WIN if outcome == "won" else ["resign"]
    Move.objects.bulk_create(
        Move(game=game, seq=seq, move=move, elapsed_ms=time_ms) for seq, move in enumerate(log, 1)
    )
    game.outcome, game.time_ms, game.undos = outcome, time_ms, 0
    game.moves = len(WIN) if outcome == "won" else 0
    game.save()
    return game


def winner(daily, name, time_ms):
    return finish(start_attempt(Player.objects.create(name=name), daily.opens_at), "won", time_ms)
