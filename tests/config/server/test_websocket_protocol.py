import json
import socket
import time

import pytest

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


def frame(payload, first=0x81):
    mask = b"\x12\xfe\x00\x9a"
    masked = bytes(byte ^ mask[at % 4] for at, byte in enumerate(payload))
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([first]) + length + mask + masked


def answers(site, *pieces):
    """The first frame after the state, once each piece has been sent by itself."""
    player = Remote(site)
    game_id = player.start_practice(seed=SEED)
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as line:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line.sendall(
            f"GET /ws/games/{game_id} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\n"
            f"Origin: {site.url}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n"
            f"Cookie: sessionid={player.cookies['sessionid']}\r\n\r\n".encode()
        )
        with line.makefile("rb") as incoming:
            while incoming.readline().strip():
                pass
            assert b'"state"' in read_frame(incoming)
            for piece in pieces:
                line.sendall(piece)
                time.sleep(0.02)
            return read_frame(incoming)


def read_frame(incoming):
    size = incoming.read(2)[1]
    return incoming.read(size if size < 126 else int.from_bytes(incoming.read(2)))


MOVE = json.dumps({"type": "move", "seq": 1, "move": WIN[0]}).encode()
PING = b'{"type":"ping"}'


@pytest.mark.parametrize(
    "pieces",
    [
        [frame(MOVE)],
        [frame(MOVE.ljust(125))],
        [frame(MOVE.ljust(126))],
        [frame(MOVE) + frame(PING)],
        [frame(MOVE)[:1], frame(MOVE)[1:]],
        [frame(MOVE)[:9], frame(MOVE)[9:]],
        [frame(MOVE[:9], first=0x01), frame(MOVE[9:], first=0x80)],
        [frame(MOVE[:-1] + ', "note": "é"}'.encode())],
    ],
    ids=["alone", "125", "126", "two", "split head", "split text", "fragments", "accent"],
)
def test_a_move_is_read_however_it_is_framed(site, pieces):
    assert json.loads(answers(site, *pieces))["type"] == "moved"


@pytest.mark.parametrize(
    ("pieces", "code"),
    [
        ([frame(b"\xff")], 1007),
        ([bytes([0x81, len(MOVE)]) + MOVE], 1002),
        ([frame(MOVE[:9], first=0x01), frame(MOVE)], 1002),
    ],
    ids=["not UTF-8", "unmasked", "inside another"],
)
def test_a_frame_that_breaks_the_protocol_closes_the_socket(site, pieces, code):
    assert int.from_bytes(answers(site, *pieces)[:2]) == code
