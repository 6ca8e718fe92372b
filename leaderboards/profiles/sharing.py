"""A win as a few short lines for a chat. The lines reveal no card."""

from itertools import pairwise

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.dateformat import format as format_date

from games.kinds import Kind
from games.models import Game
from leaderboards.profiles.streaks import Streaks
from leaderboards.times import clock_time

STRETCHES = 8
QUICK, SLOW = 1, 1.5
"""A stretch is quick below the first share of the time, and slow from the second."""


def is_timed(win: Game) -> bool:
    return not (win.gentle_id or win.head_start or win.used_finish)


def lines_of(win: Game, rank: int | None, winners: int | None, streak: Streaks | None) -> str:
    timed = is_timed(win)
    facts = [clock_time(win.time_ms or 0) if timed else f"Won in {win.moves} moves"]
    if win.head_start:
        facts = ["Won from a head start"]
    if rank:
        facts.append(f"{ordinal(rank)} of {winners:,}")
    elif win.daily:
        facts.append("not yet ranked" if win.bar == Game.Bar.HELD else "unranked")
    if win.by_program:
        facts.append("by a program")
    elif streak and streak.current > 1:
        facts.append(f"🔥 {streak.current} days")
    times = list(win.log.order_by("seq").values_list("elapsed_ms", flat=True)) if timed else []
    return "\n".join(filter(None, [_title(win), " · ".join(facts), pace_strip(times)]))


def _title(win: Game) -> str:
    if day := win.daily or win.gentle:
        deal = "daily" if win.daily else "gentle deal"
        return f"Farmer\u2019s Wife {deal}, {format_date(day.date, 'j M Y')}"
    kind = " race" if win.run_in else " sprint" if win.kind == Kind.SPRINT else ""
    return f"Farmer\u2019s Wife{kind}, {win.rule_set.title}"


def pace_strip(times: list[int]) -> str:
    """A square for each eighth of the moves: green if quick for this game, and orange if slow."""
    shares = pace_shares(times)
    return "".join("🟩" if share < QUICK else "🟨" if share < SLOW else "🟧" for share in shares)


def pace_shares(times: list[int]) -> tuple[float, ...]:
    """The time that each eighth of the moves took, where 1 is an eighth of the whole."""
    if len(times) < STRETCHES:
        return ()
    ends = [0, *(times[len(times) * n // STRETCHES - 1] for n in range(1, STRETCHES + 1))]
    return tuple((end - start) * STRETCHES / max(1, ends[-1]) for start, end in pairwise(ends))
