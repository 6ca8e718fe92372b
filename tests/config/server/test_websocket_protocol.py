import json

import pytest
from websockets import ConnectionClosed

from tests.support.cases import SEED, WIN
from tests.support.remote import Remote


@pytest.mark.parametrize("pairs", [0, 200, 999])
def test_a_state_of_any_size_arrives(site, pairs):
    player, moves = Remote(site), [WIN[0], "restart"] * pairs
    game_id = player.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(moves)}")
    with player.socket(f"/ws/games/{game_id}") as line:
        assert [entry["move"] for entry in line.receive("state")["log"]] == moves
        line.send({"type": "move", "seq": len(moves) + 1, "move": WIN[0]})
        assert line.receive()["type"] == "moved"


def test_a_message_over_the_limit_closes_the_socket_with_1009(site):
    player, ping = Remote(site), json.dumps({"type": "ping"})
    with player.socket(f"/ws/games/{player.start_practice(seed=SEED)}") as line:
        line.send(ping.ljust(4096))
        line.receive("pong")
        line.send(ping.ljust(4097))
        with pytest.raises(ConnectionClosed, match="1009"):
            line.receive()
