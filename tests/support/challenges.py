from tests.support.cases import SEED, WIN
from tests.support.visitors import store_moves


def send(visitor, moves=WIN, ms_per_move=1000):
    """The ids of a challenge on `SEED`, and of the game behind it."""
    game = store_moves(visitor.start_practice(seed=SEED), moves, ms_per_move)
    return visitor.post(f"/api/v1/games/{game}/challenge").json()["id"], game


def take(visitor, challenge, moves=(), ms_per_move=1000):
    game = visitor.post(f"/api/v1/challenges/{challenge}/game").json()["id"]
    return store_moves(game, moves, ms_per_move)


def furnish(ann, bob, values):
    """Values for the parameters of this feature's routes. The deal is not the daily's."""
    game = store_moves(bob.start_practice(seed="a challenge"), ["resign"])
    challenge = bob.post(f"/api/v1/games/{game}/challenge").json()["id"]
    take(ann, challenge, ["resign"])
    return {"challenge_id": challenge}
