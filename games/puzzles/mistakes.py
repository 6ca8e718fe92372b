"""The positions that a player got wrong, in a game or as a puzzle, and has yet to get right."""

import time
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from games import solving, visibility
from games.actions.locks import locked_game
from games.engine import Position
from games.kinds import Kind
from games.models import Game, Move
from games.puzzles.levels import tries_of
from games.puzzles.models import Puzzle, SearchedGame, Try
from games.puzzles.supply import columns_of
from games.solver.mistakes import mistakes
from games.solver.puzzle_mining import from_mistakes

_LATEST_GAMES = 50
_LEFT_FOR = timedelta(hours=1)
_PATIENCE_S = 5
_REST = timedelta(hours=1)


def due(player: Player) -> QuerySet[Puzzle]:
    """Unsolved mistakes, untried ones first. Solving one on an immediate retry doesn't count."""
    tries = tries_of(player)
    failed = tries.filter(game__outcome=Game.Outcome.RESIGNED, is_rated=True).values("puzzle")
    solved = tries.filter(game__outcome=Game.Outcome.WON).exclude(way=Try.Way.AGAIN)
    ended = tries.filter(puzzle=OuterRef("pk")).exclude(game__outcome="").order_by("-pk")
    own = Puzzle.objects.filter(origin__player=player).values("pk")
    return (
        Puzzle.objects.filter(pk__in=own.union(failed))
        .exclude(pk__in=solved.values("puzzle"))
        .alias(last_try=Subquery(ended.values("pk")[:1]))
        .order_by(F("last_try").asc(nulls_first=True), "-origin_id", "pk")
    )


def ready(player: Player, now: datetime) -> QuerySet[Puzzle]:
    """The mistakes that are due, without the position last served, whose answer is still fresh."""
    served = tries_of(player).filter(way=Try.Way.MISTAKE).select_related("game", "puzzle")
    last = served.order_by("pk").last()
    if last is None or not last.game.outcome or last.game.started_at <= now - _REST:
        return due(player)
    position = _position(last.puzzle)
    alike = due(player).filter(rules=last.puzzle.rules, cards=last.puzzle.cards)
    return due(player).exclude(pk__in=[each.pk for each in alike if _position(each) == position])


def _position(puzzle: Puzzle) -> Position:
    return puzzle.record().trail()[-1].position


def unsearched(player: Player, now: datetime) -> list[Game]:
    """Recent finished or abandoned games not yet searched, latest first, without spoilers."""
    played = Exists(Move.objects.filter(game=OuterRef("pk"), seq__gt=OuterRef("head_start")))
    left = Q(expires_at=None, started_at__lt=now - _LEFT_FOR)
    games = player.games.exclude(kind=Kind.PUZZLE).filter(
        played, ~Q(outcome="") | Q(expires_at__lte=now) | left
    )
    latest = list(games.select_related("daily", "race").order_by("-started_at")[:_LATEST_GAMES])
    searched = set(SearchedGame.objects.filter(game__in=latest).values_list("game", "outcome"))
    return [
        game
        for game in latest
        if (game.pk, game.outcome) not in searched
        and visibility.knows_deal(player, game.contest, now)
    ]


def search_latest(player: Player, now: datetime) -> None:
    """Searches games, latest first, until one has a mistake or time runs out."""
    until = time.monotonic() + _PATIENCE_S
    for game in unsearched(player, now):
        if _search(game) or time.monotonic() > until:
            return


def _search(game: Game) -> bool:
    record = game.record()
    seqs = [seq for seq in solving.SLOW.ask(mistakes, record) if seq > game.head_start]
    found = solving.SLOW.ask(from_mistakes, record, seqs) if seqs else []
    with locked_game(game):
        SearchedGame.objects.update_or_create(game=game, defaults={"outcome": game.outcome})
        # Another game on the deal, such as a retry, may have brought the same position.
        waiting = due(game.player).filter(rules=game.rules, cards=game.cards)
        known = set(map(_position, [*waiting, *Puzzle.objects.filter(origin=game)]))
        new = [each for each in found if each.record.trail()[-1].position not in known]
        Puzzle.objects.bulk_create(Puzzle(origin=game, **columns_of(each)) for each in new)
    return bool(new)
