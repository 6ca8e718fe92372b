"""A game's ghost, with no more of its cards than the viewer may have."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from accounts.models import Player
from games import visibility
from games.engine import State
from games.ghosts.models import Ghost
from games.kinds import Kind
from games.models import Game
from games.replays import ReplayMove, replay_of

SOLVER_MS_PER_MOVE = 4000


class Recording(BaseModel):
    kind: Literal["player", "simulated", "solver"]
    name: str
    game: str | None
    """The game that was recorded. The solver has none."""
    status: str
    time_ms: int | None
    moves: list[ReplayMove]


def recording_for(viewer: Player | None, game: Game, now: datetime) -> Recording | None:
    if game.kind != Kind.PRACTICE:
        return None
    ghost = Ghost.objects.select_related("rival__player").filter(game=game).first()
    if ghost is None:
        return None
    visibility.require_watch(viewer, game, now)
    if ghost.rival is None:
        return _of_the_solver(game, ghost.line.split())
    replay = replay_of(viewer, ghost.rival, now)
    return Recording(
        kind="simulated" if ghost.rival.player.is_simulated else "player",
        name=replay.player,
        game=replay.id,
        status=replay.status,
        time_ms=replay.time_ms,
        moves=replay.moves,
    )


def _of_the_solver(game: Game, line: list[str]) -> Recording:
    trail = State.start(game.rule_set, game.deal).trail(line)
    moves = [
        ReplayMove(
            seq=seq, move=move, elapsed_ms=seq * SOLVER_MS_PER_MOVE, turned=list(trail[seq].turned)
        )
        for seq, move in enumerate(line, start=1)
    ]
    return Recording(
        kind="solver",
        name="The solver",
        game=None,
        status=trail[-1].status,
        time_ms=len(line) * SOLVER_MS_PER_MOVE,
        moves=moves,
    )
