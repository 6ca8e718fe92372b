import pytest

from tests.support.cases import SEED, WIN
from tests.support.remote import Remote


@pytest.mark.parametrize("pairs", [0, 200, 999])
def test_a_state_of_any_size_arrives(site, pairs):
    player, moves = Remote(site), [WIN[0], "restart"] * pairs
    game_id = player.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(moves)}")
    with player.socket(f"/ws/games/{game_id}") as socket:
        assert [entry["move"] for entry in socket.receive("state")["log"]] == moves
        socket.send({"type": "move", "seq": len(moves) + 1, "move": WIN[0]})
        assert socket.receive()["type"] == "moved"
