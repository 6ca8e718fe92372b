"""Sentences that tell a winner about a personal best, a streak or a new average."""

from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Min
from django.utils.translation import ngettext

from games.kinds import Kind
from games.models import Game
from leaderboards.ladder import averages
from leaderboards.ladder.tables import rank_of
from leaderboards.profiles.streaks import MENDING, days_won, streaks
from leaderboards.times import result_time


def highlights_of(win: Game, now: datetime) -> list[str]:
    if win.by_program:
        return []
    return [line for line in (_best(win), _streak(win, now), *_average(win, now)) if line]


def _best(win: Game) -> str:
    """Announces a personal best within one kind and rule set, since practice is easier."""
    fair = win.player.games.filter(by_program=False, head_start=0, bar="", void="", offline=None)
    if win.gentle_id or not fair.filter(pk=win.pk).exists():
        return ""
    alike = fair.filter(kind=win.kind, rules=win.rules, outcome=win.outcome)
    earlier = alike.filter(started_at__lt=win.started_at)
    best = earlier.aggregate(ms=Min("time_ms"))["ms"]
    if best is None or best <= win.time_ms:
        return ""
    return f"A personal best, by {result_time(best - win.time_ms)}."


def _streak(win: Game, now: datetime) -> str:
    day = win.daily or win.gentle
    if not (day and now < day.closes_at + MENDING and day.date in days_won(win.player)):
        return ""
    streak = streaks(win.player, now)
    if streak.current == 1:
        return "Your streak begins. Win tomorrow to keep it." if streak.won_today else ""
    return f"Your streak is {streak.current} days." if streak.current else ""


def _average(win: Game, now: datetime) -> list[str]:
    """Announces the new average and rank, if this is the player's latest sprint."""
    if win.kind != Kind.SPRINT or win.bar:
        return []
    key = win.player_id, win.rules
    sprints = averages.counted([win.player_id], now)[key]
    if not sprints or sprints[0].game != win.public_id:
        return []
    if (average_ms := averages.average_of(sprints)) is None:
        more = averages.wanting(sprints)
        words = "One more sprint puts you on the ladder.", "{} more sprints put you on the ladder."
        return [ngettext(*words, more).format(more)]
    rank = rank_of(win.rules, average_ms)
    lines = [f"Your average is {result_time(average_ms)}, {ordinal(rank)} on the ladder."]
    others = averages.finished(now).exclude(pk=win.pk)
    before = averages.average_of(averages.counted([win.player_id], now, others)[key])
    # Subtract one, since the player's new rung is counted as ahead of their old average.
    if before and (places := rank_of(win.rules, before) - 1 - rank) > 0:
        lines.append(
            ngettext("You gained a place.", "You gained {} places.", places).format(places)
        )
    return lines
