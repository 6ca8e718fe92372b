"""Detects a ranked win that copies an earlier line, from another game or from the solver."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from core.locks import short_transaction
from games import solving
from games.engine.moves import standing
from games.kinds import Kind
from games.models import GRACE, TYPED_IN, UNSETTLED, DailyDeal, Game, Move
from games.solver import likeness
from leaderboards.models import Resemblance, Trace
from leaderboards.screening import near_lines
from leaderboards.standings import scoring

TRACED_AT_ONCE = 100
_COMPARED = 200
_DROPPED_AT_ONCE = 2000


def trace_ahead(now: datetime) -> None:
    """Traces the solver's lines before the day's first win needs them, and deletes old traces."""
    for daily in contested(now):
        _trace_solver(daily, now)
    unchecked = Game.objects.filter(is_pending=True, daily=OuterRef("daily"))
    old = Trace.objects.filter(~Exists(unchecked), daily__closes_at__lt=now - 2 * GRACE)
    if ids := list(old.values_list("pk", flat=True)[:_DROPPED_AT_ONCE]):
        with short_transaction():
            Trace.objects.filter(pk__in=ids).delete()


def trace_finished(ids: list[int], now: datetime) -> None:
    """Traces these games before they are settled, after which `on_deal` leaves them out."""
    for daily in contested(now, GRACE) if ids else ():
        _save([traced(daily, game, now) for game in on_deal(daily)[0].filter(pk__in=ids)])


def contested(now: datetime, margin: timedelta = timedelta()) -> list[DailyDeal]:
    """The dailies whose wins are checked for copying now, or were within `margin`."""
    dailies = DailyDeal.objects.filter(opens_at__lte=now, closes_at__gt=now - GRACE - margin)
    compared = [daily for daily in dailies if likeness.tells_apart(daily.rule_set)]
    return compared if settings.MIN_MS_PER_MOVE else []


def among(daily: DailyDeal, wins: list[Game], now: datetime) -> dict[int, Resemblance] | None:
    """The resemblance of each copied win, by id. None if more games must be traced first."""
    if not likeness.tells_apart(daily.rule_set):
        return {}
    _trace_solver(daily, now)
    # Skip unfinished games traced since these wins began: later moves were of little help.
    since = max(win.started_at for win in wins)
    has_rested = ~Q(outcome="") | Q(trace=None) | Q(trace__traced_at__lte=since)
    due = [
        game for games in on_deal(daily) for game in games.filter(has_rested)[: TRACED_AT_ONCE + 1]
    ]
    _save([traced(daily, game, now) for game in due[:TRACED_AT_ONCE]])
    if len(due) > TRACED_AT_ONCE:
        return None
    found = {}
    for win, near in zip(wins, near_lines.of(daily, [win.pk for win in wins]), strict=True):
        if near and (resemblance := _earliest(win, near)):
            found[win.pk] = resemblance
    return found


def on_deal(daily: DailyDeal) -> list[QuerySet[Game]]:
    """The games on this deal, typed-in copies included, that are long enough and need tracing."""
    next_seq = Coalesce(OuterRef("trace__seq") + 1, likeness.FEWEST_MOVES)
    games = Game.objects.filter(Exists(Move.objects.filter(game=OuterRef("pk"), seq=next_seq)))
    return [games.filter(UNSETTLED, daily=daily), games.filter(TYPED_IN, cards=daily.cards)]


def traced(daily: DailyDeal, game: Game, now: datetime) -> Trace:
    entries = game.entries()
    seq, line = likeness.furthest(game.rule_set, game.deal, (move for move, _ in entries))
    return Trace(
        daily=daily,
        game=game,
        line=" ".join(line),
        placings=f"{likeness.as_bits(likeness.placings(game.rule_set, game.deal, line)):x}",
        reached_at=_time_of(game, entries[seq - 1][1] if seq else 0),
        seq=len(entries),
        traced_at=now,
    )


def store(traces: list[Trace]) -> None:
    """Saves the traces. Hold the scoring lock, which keeps their games from being deleted."""
    games = Game.objects.filter(pk__in=[trace.game_id for trace in traces if trace.game_id])
    present = set(games.values_list("pk", flat=True))
    Trace.objects.filter(game__in=present).delete()
    Trace.objects.bulk_create(
        trace for trace in traces if trace.is_solvers or trace.game_id in present
    )


def _save(traces: list[Trace]) -> None:
    if traces:
        with short_transaction():
            scoring.take_turn()
            store(traces)


def _earliest(win: Game, near: list[int]) -> Resemblance | None:
    rules, deal = win.rule_set, win.deal
    own = likeness.placings(rules, deal, standing(win.record().moves))
    # Ignore later practice games: a spectator could frame the player by copying their moves.
    following = Q(game__kind=Kind.PRACTICE, game__started_at__gt=win.started_at)
    earlier = Trace.objects.filter(~following, reached_at__lte=_time_of(win, win.time_ms or 0))
    for trace in earlier.filter(pk__in=sorted(near)[:_COMPARED]).order_by("reached_at"):
        other = likeness.placings(rules, deal, trace.line.split())
        if likeness.is_copy(own, other):
            return Resemblance(
                game=win,
                original_id=trace.game_id,
                is_solvers=trace.is_solvers,
                line=trace.line,
                percent=likeness.percent_shared(likeness.as_bits(own), likeness.as_bits(other)),
            )
    return None


def _trace_solver(daily: DailyDeal, now: datetime) -> None:
    if Trace.objects.filter(daily=daily, is_solvers=True).exists():
        return
    rules, deal = daily.rule_set, daily.deal
    traces = [
        Trace(
            daily=daily,
            is_solvers=True,
            line=" ".join(line),
            placings=f"{likeness.as_bits(likeness.placings(rules, deal, line)):x}",
            reached_at=daily.opens_at,
            seq=len(line),
            traced_at=now,
        )
        for line in solving.ask(likeness.solvers_lines, rules, deal)
    ]
    _save(traces)


def _time_of(game: Game, elapsed_ms: int) -> datetime:
    """When a move was made. All pauses count as earlier, so no line seems older than it is."""
    return game.started_at + timedelta(milliseconds=elapsed_ms + game.idle_ms)
