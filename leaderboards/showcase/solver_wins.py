"""The solver's wins, for a site that has few of its own to show."""

from datetime import datetime
from functools import lru_cache

from games import solving, visibility
from games.engine import RULE_SETS, Position, State, deal_of
from games.engine.rules import CLASSIC
from games.models import DailyDeal
from games.reviews.findings import with_turned
from games.solver.verdicts import solve_in_steps
from leaderboards.showcase.shows import Show

DAYS = 4
_SAMPLE_CARDS = " ".join(deal_of("watch"))

SAMPLE = Show("sample", "sample", DailyDeal(rules=CLASSIC.name, cards=_SAMPLE_CARDS))
"""A deal of no day. It takes milliseconds to solve, so it needs no turn in the solver's queue."""


def past_deals(now: datetime) -> list[Show]:
    latest = DailyDeal.objects.filter(closes_at__lte=now).order_by("-closes_at")[:DAYS]
    return [
        Show(daily.date.isoformat(), "solver", daily, {"date": daily.date})
        for daily in latest
        if not visibility.is_contested(daily, now)
    ]


@lru_cache(maxsize=4 * DAYS)
def recording(rules_name: str, cards: str) -> dict[str, object] | None:
    """A win, or None if none is found. Raises `Busy` sooner than wait for the solver."""
    rules, deal = RULE_SETS[rules_name], tuple(cards.split())
    position = Position.dealt(rules, deal)
    if cards == _SAMPLE_CARDS:
        line = solve_in_steps(rules, position).moves
    else:
        solving.QUICK.require_free()
        line = solving.ask(solve_in_steps, rules, position).moves
    if not line:
        return None
    turned = with_turned(State.start(rules, deal), line)
    moves = [each.model_dump() | {"elapsed_ms": 0} for each in turned]
    return {"rule_set": rules.data(), "opening": position.view(), "moves": moves}
