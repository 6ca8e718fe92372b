"""Steps that the puzzles' tests share."""

from games.actions.entries import append_all
from games.live.ledger import Ledger
from games.live.messages import MoveMessage
from games.models import Game
from tests.support.puzzles import RIGHT, TRAP


def start(visitor, path="puzzle", **body):
    answer = visitor.post(f"/api/v1/{path}", body)
    assert answer.status_code == 200, answer.text
    return answer.json()["id"]


def report(visitor, game_id):
    return visitor.get(f"/api/v1/games/{game_id}/puzzle").json()


def _end(game_id, move, outcome):
    ledger = Ledger(Game.objects.get(public_id=game_id))
    for entry in ledger.game.entries():
        ledger.add(*entry)
    message = MoveMessage(type="move", seq=ledger.seq + 1, move=move)
    append, _ = ledger.ruled(*ledger.judge(message, ledger.game.started_at), outcome)
    assert append_all([append])
    return game_id


def solve(game_id):
    """Stores what the referee would, without a socket."""
    return _end(game_id, RIGHT, "won")


def fail(game_id):
    return _end(game_id, TRAP, "resigned")
