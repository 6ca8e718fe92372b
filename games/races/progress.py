"""The current states of games, cached so that a process reads and plays each entry only once."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from cachetools import LRUCache
from django.db.models import Q

from games.engine import State
from games.models import Game, Move

_folds: LRUCache[str, tuple[int, State]] = LRUCache(maxsize=2000)
_lock = threading.Lock()


def states_of(games: Sequence[Game]) -> dict[int, State]:
    if not games:
        return {}
    with _lock:
        folds = {
            game.pk: _folds.get(game.public_id) or (0, State.start(game.rule_set, game.deal))
            for game in games
        }
    by_length = defaultdict(list)
    for game_id, (seq, _) in folds.items():
        by_length[seq].append(game_id)
    unread = reduce(or_, (Q(game__in=ids, seq__gt=seq) for seq, ids in by_length.items()))
    for game_id, seq, move in (
        Move.objects.filter(unread).order_by("seq").values_list("game", "seq", "move")
    ):
        folds[game_id] = seq, folds[game_id][1].play(move)
    with _lock:
        _folds.update((game.public_id, folds[game.pk]) for game in games)
    return {game_id: state for game_id, (_, state) in folds.items()}
