"""Check that each game's result is the fold of its log."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict

from config.upkeep.snapshots import snapshot
from games.actions.entries import result_of
from games.engine import RULE_SETS, IllegalMove, MalformedMove, State
from games.engine.cards import DECK
from games.kinds import Kind
from games.models import Game, Move

_BATCH = 200
_RESULT = ("outcome", "time_ms", "moves", "undos")

_Log = list[tuple[int, str, int]]


def verdicts() -> Iterator[tuple[Game, str | None]]:
    """Each game, and what is wrong with it. No fault names a card, since its deal may be live."""
    last = 0
    while True:
        logs: dict[int, _Log] = defaultdict(list)
        # A game may end between the two queries.
        with snapshot():
            later = Game.objects.filter(pk__gt=last).select_related("daily", "race")
            games = list(later.order_by("pk")[:_BATCH])
            entries = Move.objects.filter(game__in=games).order_by("game_id", "seq")
            for entry in entries.values_list("game_id", "seq", "move", "elapsed_ms"):
                logs[entry[0]].append(entry[1:])
        if not games:
            return
        for game in games:
            yield game, _fault_of_deal(game) or _fault_of_log(game, logs[game.pk])
        last = games[-1].pk


def _fault_of_deal(game: Game) -> str | None:
    if game.rules not in RULE_SETS:
        return f"its rule set {game.rules!r} is unknown"
    if sorted(game.deal) != sorted(DECK):
        return "its deal is not the 52 cards"
    if game.contest and (game.contest.rules, game.contest.cards) != (game.rules, game.cards):
        return "its deal is not that of its daily or race"
    if game.terms.has_deadline and game.expires_at is None:
        return f"its kind is {game.kind}, but it has no deadline"
    if game.kind == Kind.PRACTICE and game.race and game.expires_at:
        return "it was played in a race, but its kind is practice"
    return None


def _fault_of_log(game: Game, log: _Log) -> str | None:
    state, clock = State.start(game.rule_set, game.deal), 0
    for number, (seq, move, elapsed_ms) in enumerate(log, start=1):
        if seq != number:
            return f"entry {number} is missing"
        if elapsed_ms < clock:
            return f"its clock runs backwards at entry {seq}"
        try:
            state, clock = state.play(move), elapsed_ms
        except (IllegalMove, MalformedMove):
            return f"entry {seq} is illegal"
    if len(log) < game.head_start:
        return f"entry {len(log) + 1} is missing"
    result = result_of(state, (move for _, move, _ in log), clock)
    folded = asdict(result) if result else {"outcome": ""}
    for column in _RESULT:
        if (stored := getattr(game, column)) != folded.get(column):
            return f"{column} is stored as {stored!r}, but the log gives {folded.get(column)!r}"
    return None
