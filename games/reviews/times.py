"""How long each move took, and the day's leader."""

import datetime as dt
from itertools import pairwise

from pydantic import BaseModel

from accounts.models import Player
from games import visibility
from games.engine.moves import RESIGN, RESTART, UNDO
from games.models import Game

_THINKS = 3
_SHORTEST_THINK_MS = 1000


class Think(BaseModel):
    seq: int
    ms: int


class Leader(BaseModel):
    id: str
    player: str
    time_ms: int
    move_times_ms: list[int]


def thinks(entries: list[tuple[str, int]]) -> list[Think]:
    gaps = pairwise([0, *(elapsed_ms for move, elapsed_ms in entries if move != RESIGN)])
    found = [Think(seq=seq, ms=end - start) for seq, (start, end) in enumerate(gaps, start=1)]
    found.sort(key=lambda think: -think.ms)
    return [think for think in found[:_THINKS] if think.ms >= _SHORTEST_THINK_MS]


def move_times_ms(entries: list[tuple[str, int]]) -> list[int]:
    """For each card move, the time since the previous one, including any undos between them."""
    made = (elapsed_ms for move, elapsed_ms in entries if move not in (UNDO, RESTART, RESIGN))
    return [end - start for start, end in pairwise([0, *made])]


def leader_for(viewer: Player | None, game: Game, now: dt.datetime) -> Leader | None:
    """The fastest win on this game's daily deal, unless it is this game or a spoiler."""
    best = game.daily.wins().select_related("player", "daily").first() if game.daily else None
    if best is None or best == game or not visibility.may_replay(viewer, best, now):
        return None
    return Leader(
        id=best.public_id,
        player=best.player.name,
        time_ms=best.time_ms or 0,
        move_times_ms=move_times_ms(best.entries()),
    )
