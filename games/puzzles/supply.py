"""The supply of mined puzzles. Each comes from a random deal that is used for nothing else."""

import datetime as dt
import secrets

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Abs

from accounts.models import Player
from core.lanes import Lane
from core.locks import lock, short_transaction
from games import solving
from games.actions import dailies, deals
from games.engine import RULE_SETS, RuleSet
from games.puzzles.models import Puzzle, Try
from games.solver.puzzle_mining import Found, mine

WANTED = 200
"""The number of puzzles that the server mines ahead for each rule set."""
MOST = 1000
"""The most puzzles on offer per rule set. Beyond this, the oldest are retired."""
EASIEST, HARDEST = 850, 1700
NEAR = 150

_DAILY_GRADE = 1300
_BATCH = 6
_DEALS_AT_ONCE = 200
_CHOICES = 5

_mining = Lane(1)


def puzzle_for(player: Player, rules: RuleSet, grade: int, *, at_least: int = 0) -> Puzzle:
    """A puzzle near `grade` that the player hasn't tried. Mines at most one batch to find it."""
    grade = min(max(grade, at_least, EASIEST), HARDEST)
    tried = Try.objects.filter(game__player=player).values("puzzle")
    new = _on_offer(rules.name).exclude(pk__in=tried).order_by(Abs(F("grade") - grade), "pk")
    hard_enough = new.filter(grade__gte=min(at_least, grade))
    near = hard_enough.filter(grade__range=(grade - NEAR, grade + NEAR))
    if choices := list(near[:_CHOICES]):
        return secrets.choice(choices)
    with _mining.turn():
        if not near.exists():
            offer(_mined(rules))
        return hard_enough.first() or new[0]


def daily_puzzle(now: dt.datetime) -> Puzzle:
    """Today's puzzle, mined on first use. It is never on offer, so it is new to everyone."""
    day, _ = dailies.current_day(now)
    if puzzle := Puzzle.objects.filter(day=day).first():
        return puzzle
    with _mining.turn():
        if puzzle := Puzzle.objects.filter(day=day).first():
            return puzzle
        batch = _mined(dailies.rules_or_the_dailys(None))
        best, *others = sorted(batch, key=lambda found: abs(found.grade - _DAILY_GRADE))
        offer(others)
        # If several servers mine at once, the unique day keeps only one puzzle.
        return Puzzle.objects.get_or_create(day=day, defaults=columns_of(best))[0]


def top_up(now: dt.datetime) -> None:
    """Mines at most one batch per call, and nothing until someone has asked for a puzzle."""
    if not Puzzle.objects.exists():
        return
    if not Puzzle.objects.filter(day=dailies.current_day(now)[0]).exists():
        daily_puzzle(now)
        return
    counts = {name: _on_offer(name).count() for name in RULE_SETS}
    if counts[name := min(counts, key=counts.__getitem__)] < WANTED:
        offer(_mined(RULE_SETS[name], solving.SLOW))


def offer(batch: list[Found]) -> None:
    with transaction.atomic():
        Puzzle.objects.bulk_create(Puzzle(is_on_offer=True, **columns_of(each)) for each in batch)
        for name in {found.record.rules.name for found in batch}:
            oldest = list(_on_offer(name).order_by("-pk").values_list("pk", flat=True)[MOST:])
            Puzzle.objects.filter(pk__in=oldest).update(is_on_offer=False)


def prune(limit: int | None) -> None:
    """Deletes retired puzzles that nobody has tried."""
    tried = Exists(Try.objects.filter(puzzle=OuterRef("pk")))
    spent = Puzzle.objects.filter(~tried, is_on_offer=False, day=None, origin=None)
    if keys := list(spent.values_list("pk", flat=True)[:limit]):
        with short_transaction():
            spent.filter(pk__in=lock(Puzzle.objects.filter(pk__in=keys))).delete()


def columns_of(found: Found) -> dict[str, str | int | None]:
    return {
        "rules": found.record.rules.name,
        "cards": " ".join(found.record.deal),
        "seed": found.record.seed,
        "line": " ".join(found.record.moves),
        "trap": found.trap,
        "theme": found.theme,
        "grade": found.grade,
    }


def _on_offer(rules: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(is_on_offer=True, rules=rules)


def _mined(rules: RuleSet, solver: solving.Solver = solving.QUICK) -> list[Found]:
    """Mines a batch of at least one puzzle."""
    found = (
        solver.ask(mine, rules, seeds, _BATCH)
        for seeds in deals.seed_batches(_DEALS_AT_ONCE, deals.SHORT_SEED)
    )
    return next(filter(None, found))
