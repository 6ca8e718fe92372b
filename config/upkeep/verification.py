"""Checks each game's result against a replay of its log, and the totals against the results."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from operator import attrgetter

from django.db.models import Count, F, Q

from accounts import tokens
from accounts.models import Player
from config.upkeep.snapshots import snapshot
from friends.events.faults import faults_of_events
from games.actions.entries import result_of
from games.challenges.faults import faults_of_matches
from games.engine import RULE_SETS, IllegalMove, MalformedMove, State, deal_of
from games.engine.cards import DECK
from games.engine.moves import RESTART, UNDO
from games.kinds import Kind
from games.models import ON_THE_BOARD, Game, Move
from games.puzzles.models import Try
from leaderboards.ladder import rungs
from leaderboards.models import Band, Rung
from leaderboards.screening.proofs import is_proved
from leaderboards.standings.faults import faults_of_points, faults_of_standings

_BATCH = 200
_RESULT = ("outcome", "time_ms", "moves", "undos")

_RUNG = attrgetter("player_id", "rules", "average_ms", "best_ms", "sprints")

_Log = list[tuple[int, str, int]]


def verdicts() -> Iterator[tuple[Game, str | None]]:
    """Each game, and what is wrong with it. No fault names a card, since its deal may be live."""
    last = 0
    while True:
        logs: dict[int, _Log] = defaultdict(list)
        # A game may end between the two queries.
        with snapshot():
            later = Game.objects.filter(pk__gt=last).select_related("daily", "gentle", "race")
            later = later.select_related("puzzle_try__puzzle")
            games = list(later.order_by("pk")[:_BATCH])
            entries = Move.objects.filter(game__in=games).order_by("game_id", "seq")
            for entry in entries.values_list("game_id", "seq", "move", "elapsed_ms"):
                logs[entry[0]].append(entry[1:])
        if not games:
            return
        for game in games:
            log = logs[game.pk]
            yield game, _fault_of_deal(game) or _fault_of_log(game, log) or _fault_of_try(game, log)
        last = games[-1].pk


def faults_of_sums(now: datetime) -> Iterator[str]:
    """Faults in derived data, skipping players with unsettled games. Call it in a snapshot."""
    unsettled = Game.objects.filter(is_pending=True).values("player")
    wins = Game.objects.filter(ON_THE_BOARD).exclude(player__in=unsettled)
    for game in wins.annotate(proved=is_proved()).exclude(is_proven=F("proved")):
        yield f"{game}: its sprints say that it is {'' if game.proved else 'not '}proven."
    sprinters = Q(pk__in=Game.objects.filter(kind=Kind.SPRINT).values("player"))
    players = Player.objects.filter(sprinters | Q(pk__in=Rung.objects.values("player")))
    settled = players.exclude(pk__in=unsettled).exclude(rungs__until__lte=now)
    ids = list(settled.values_list("pk", flat=True))
    for some in (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)):
        stored = set(map(_RUNG, Rung.objects.filter(player__in=some)))
        wrong = stored ^ set(map(_RUNG, rungs.worked_out(some, now)))
        for player_id, rules in sorted({rung[:2] for rung in wrong}):
            yield f"Player {player_id}: their {rules} average is not that of their sprints."
    counts = Rung.objects.values_list("rules", F("average_ms") / 1000).annotate(n=Count("*"))
    if set(counts) != set(Band.objects.exclude(rungs=0).values_list("rules", "second", "rungs")):
        yield "The ladders' counts of players are wrong."
    yield from faults_of_points()
    yield from faults_of_standings()
    yield from tokens.faults()
    yield from faults_of_matches()
    yield from faults_of_events()


def _fault_of_deal(game: Game) -> str | None:
    if game.rules not in RULE_SETS:
        return f"its rule set {game.rules!r} is unknown"
    if sorted(game.deal) != sorted(DECK):
        return "its deal is not the 52 cards"
    if game.contest and (game.contest.rules, game.contest.cards) != (game.rules, game.cards):
        return "its deal is not that of its daily or race"
    if game.gentle and game.deal != deal_of(game.gentle.gentle_seed):
        return "its deal is not the gentle deal of its day"
    if game.terms.has_deadline and (game.idle_ms or game.paused_seq is not None):
        return f"its kind is {game.kind}, but it has been paused"
    if game.terms.has_deadline and game.expires_at is None:
        return f"its kind is {game.kind}, but it has no deadline"
    if game.by_program and game.kind == Kind.ATTEMPT and game.bar != Game.Bar.UNRANKED:
        return "it is a program's attempt, but it is not kept off the board"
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
            state, clock = game.as_ruled(state.play(move), seq), elapsed_ms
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


def _fault_of_try(game: Game, log: _Log) -> str | None:
    tried: Try | None = getattr(game, "puzzle_try", None)
    if game.kind != Kind.PUZZLE:
        is_plain = tried is None and game.ruled_seq is None
        return None if is_plain else f"its kind is {game.kind}, but it is marked as a puzzle"
    if tried is None:
        return "its kind is puzzle, but it has no puzzle"
    moves, puzzle = tuple(move for _, move, _ in log), tried.puzzle.record()
    opening = game.rule_set, game.deal, moves[: game.head_start]
    if opening != (puzzle.rules, puzzle.deal, puzzle.moves):
        return "it doesn't open at its puzzle's position"
    if {UNDO, RESTART}.intersection(moves):
        return "its kind is puzzle, but a move was taken back"
    return None
