"""A player's level and best run. Both are computed from their tries, and are not stored."""

from collections.abc import Iterable
from datetime import date

from django.db.models import Max, QuerySet

from accounts.models import Player
from games.kinds import Kind
from games.models import Game
from games.puzzles.models import Try
from games.solver.puzzle_mining import CARELESS_LEVEL, SCALE

_REMEMBERED = 300
"""Earlier tries would move the level by less than a point."""
_FIRST_TRIES = 10
_FIRST_STRIDE, _STRIDE = 80, 32


def tries_of(player: Player | None) -> QuerySet[Try]:
    # Naming the kind lets an index skip the player's other games.
    own = Try.objects.filter(game__player=player, game__kind=Kind.PUZZLE)
    return own if player else own.none()


def level_of(player: Player | None, *, before: int | None = None) -> int:
    """The player's level, counting only games whose id is below `before`, if it is given."""
    rated = tries_of(player).filter(is_rated=True).exclude(game__outcome="")
    if before is not None:
        rated = rated.filter(pk__lt=before)
    latest = rated.order_by("-pk").values_list("puzzle__grade", "game__outcome")[:_REMEMBERED]
    return level_after((grade, end == Game.Outcome.WON) for grade, end in list(latest)[::-1])


def level_after(results: Iterable[tuple[int, bool]]) -> int:
    """The Elo rating, from each puzzle's grade and whether it was solved."""
    level = float(CARELESS_LEVEL)
    for number, (grade, is_solved) in enumerate(results):
        expected = 1 / (1 + 10 ** ((grade - level) / SCALE))
        level += (_FIRST_STRIDE if number < _FIRST_TRIES else _STRIDE) * (is_solved - expected)
    return round(level)


def best_run(player: Player | None) -> int:
    solved = tries_of(player).filter(game__outcome=Game.Outcome.WON)
    return solved.aggregate(best=Max("step"))["best"] or 0


def run_so_far(player: Player | None) -> int:
    """The number of puzzles solved in the player's current run."""
    steps = tries_of(player).filter(way=Try.Way.RUN).order_by("pk")
    step, outcome = steps.values_list("step", "game__outcome").last() or (None, "")
    if step is None or outcome == Game.Outcome.RESIGNED:
        return 0
    return step if outcome else step - 1


def daily_solutions(player: Player | None, day: date) -> QuerySet[Try]:
    return tries_of(player).filter(puzzle__day=day, game__outcome=Game.Outcome.WON)


def daily_misses(player: Player | None, day: date) -> QuerySet[Try]:
    return tries_of(player).filter(puzzle__day=day, game__outcome=Game.Outcome.RESIGNED)
