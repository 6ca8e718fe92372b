"""What a player is told of their own win, where it is held, unranked, unproven or interrupted."""

from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date

from games import outages
from games.kinds import Kind
from games.models import Game
from leaderboards.ladder.averages import LIMIT_MS
from leaderboards.screening import proofs
from leaderboards.times import clock_time

TOP = 10
BUSY = 20
"""A time that already ranks is worth proving only in the top ten of twenty or more."""

_HELD: dict[str, str] = {
    Game.Hold.CHECKING: "Your win is being checked, and will be on the board in a moment.",
    Game.Hold.PACE: "That was unusually fast! Your win ranks once a moderator has checked it.",
    Game.Hold.COPY: "Your win is very like another, so it ranks once a moderator has checked it.",
    Game.Hold.UNPROVEN: "No sprint proved your time, so it ranks once a moderator has checked it.",
}
_PROVE_TO_RANK = (
    "That was fast! To rank it, win a sprint of {rules} in {time} or less before {day}."
)
_PROVE_TO_MARK = "To prove this time, win a sprint of {rules} in {time} or less before {day}."
_OUTAGE = "The server was down for {time} of this game, and your time includes that."
_VOID: dict[str, str] = {
    Game.Void.MERGED: "This sprint was played as a guest, so it counts for no average or proof.",
    Game.Void.OUTAGE: "The server was down during this game, so it counts neither way.",
    Game.Void.DISCLOSED: "You opened a replay of this deal as a moderator, so this is unranked.",
}


def proving_ms(game: Game, now: datetime) -> int | None:
    """The sprint time that would prove this win, or None if no sprint can or needs to."""
    is_open = game.bar == "" or (game.bar, game.hold) == (Game.Bar.HELD, Game.Hold.UNPROVEN)
    is_win = game.kind == Kind.ATTEMPT and game.outcome == Game.Outcome.WON
    if not (is_win and is_open) or game.is_proven or now > game.started_at + proofs.AFTER:
        return None
    return min(LIMIT_MS, proofs.proving_ms(game.time_ms or 0))


def note_on(game: Game | None, now: datetime, rank: int | None, winners: int) -> str:
    if game is None:
        return ""
    if game.void:
        return _VOID[game.void]
    outage_ms = outages.ms_during(game) if game.outcome == Game.Outcome.WON else 0
    outage = _OUTAGE.format(time=clock_time(outage_ms)) if outage_ms else ""
    is_near_top = rank is not None and rank <= TOP and winners >= BUSY
    return f"{outage} {_note_on_rank(game, now, is_near_top=is_near_top)}".strip()


def _note_on_rank(game: Game, now: datetime, *, is_near_top: bool) -> str:
    if not game.terms.board:
        return ""
    if game.by_program:
        return "A program started this game or moved in it, so it is on no board."
    if (ms := proving_ms(game, now)) is not None and (game.bar or is_near_top):
        last_day = timezone.localtime(game.started_at + proofs.AFTER)
        terms = {"time": clock_time(ms), "day": format_date(last_day, "j F")}
        return (_PROVE_TO_RANK if game.bar else _PROVE_TO_MARK).format(
            rules=game.rule_set.title, **terms
        )
    if game.bar == Game.Bar.HELD:
        return _HELD[game.hold]
    return "A moderator has unranked your win, so it is on no board." if game.bar else ""
