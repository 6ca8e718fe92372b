"""The front page: the day's two deals."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from accounts.notices import take_notice
from friends.events.lists import next_event
from friends.leagues.calls import calls_to
from frontend.views import challenges
from frontend.views.boards.days import rows_context
from frontend.views.leagues import keys
from frontend.views.today_facts import Facts, OwnGames, facts_of, own_games
from games import visibility
from games.actions import dailies, gentle
from games.actions.practice import practise_daily
from games.engine import RULE_SETS
from games.models import DailyDeal, Game
from games.races.actions import DEFAULT_MINUTES
from leaderboards import settling
from leaderboards.daily import ranks
from leaderboards.profiles.streaks import WonDays

TOP_TIMES = 5


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), viewer(request)
    daily = dailies.today(now)
    facts, games = facts_of(player, daily, now), own_games(player, daily, now)
    if games.attempt and games.attempt.is_pending:
        settling.freshen(player)
        games = own_games(player, daily, now)
    board = ranks.top_board(daily, games.attempt, TOP_TIMES)
    days = WonDays(player, daily.date, now)
    gentle_game = games.gentle_in_hand(daily)
    context = rows_context(board, daily, games.attempt, now) | {
        "replays_open": games.attempt and games.attempt.outcome == Game.Outcome.WON,
        "rule_set": daily.rule_set,
        "lead": _lead(games, facts, daily, now, may_prove=board.held and bool(board.proving_ms)),
        "unfinished": [game for game in games.unfinished if game != gentle_game],
        "gentle_game": gentle_game,
        "gentle_won": games.gentle_win,
        "leads_gently": not (games.plays_for_rank or facts.has_leagues),
        "calls": calls_to(player, now) if player and facts.is_called else [],
        "puzzle_solved": facts.puzzle_solved,
        "puzzle_missed": facts.puzzle_missed,
        "waiting": RULE_SETS.get(facts.awaited_rules or ""),
        "race_minutes": DEFAULT_MINUTES,
        "event": next_event(player, now) if player and facts.is_event_soon else None,
        "notice": take_notice(request) if facts.has_notice or not player else "",
        "days": days,
        "streaks": days.streaks(),
        "missed": days.missed_day(),
        "is_newcomer": not (games.plays_for_rank or facts.has_won),
    }
    context |= challenges.today_context(player, now) if facts.has_matches else {}
    context |= keys.today_context(player, now) if facts.has_leagues else {}
    return render(request, "today/today.html", context)


def _lead(
    games: OwnGames, facts: Facts, daily: DailyDeal, now: datetime, *, may_prove: bool
) -> str:
    """Names the one thing that the player most likely wants next, which gets the main button."""
    status = games.attempt.status_at(now) if games.attempt else None
    has_won_today = status == "won" or games.gentle_win is not None
    in_hand = games.unfinished[0] if games.unfinished else None
    is_fresh = in_hand is not None and in_hand.started_at >= daily.opens_at
    wishes = [
        ("daily", status == "playing"),
        ("resume", in_hand is not None and in_hand.terms.has_deadline),
        ("sprint", may_prove),
        ("gentle", games.gentle_in_hand(daily) is not None),
        ("resume", is_fresh),
        ("daily", status is None and (games.plays_for_rank or facts.has_leagues or has_won_today)),
        ("gentle", not has_won_today),
        ("resume", in_hand is not None),
        ("puzzle", not facts.puzzle_solved),
        ("sprint", status == "won"),
    ]
    return next((name for name, applies in wishes if applies), "practice")


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    # The clock waits for the first card, since the table page may load slowly in a rush.
    attempt = dailies.start_attempt(viewer_or_new_guest(request), timezone.now(), clock_waits=True)
    return redirect("game", attempt.public_id)


@require_POST
def start_gentle(request: HttpRequest) -> HttpResponse:
    daily = dailies.today(timezone.now())
    return redirect(gentle.start_gentle(viewer_or_new_guest(request), daily))


@require_POST
def mend(request: HttpRequest, day: str) -> HttpResponse:
    """Mends a streak with the daily, for a ranked player once it opens, or the gentle deal."""
    now = timezone.now()
    daily, player = dailies.daily_named(day, now), viewer_or_new_guest(request)
    plays_for_rank = own_games(player, daily, now).plays_for_rank
    if plays_for_rank and visibility.may_practise(player, daily, now):
        return redirect(practise_daily(player, daily, now))
    return redirect(gentle.start_gentle(player, daily))
