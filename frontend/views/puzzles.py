"""The ways into the puzzles, and the table of a try."""

from datetime import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import viewer, viewer_or_new_guest
from core.refusals import Refusal
from games import solving, visibility
from games.actions.dailies import current_day, rules_or_the_dailys
from games.engine import RULE_SETS
from games.models import Game
from games.puzzles import actions, levels, mistakes, supply
from games.puzzles.models import Try
from games.puzzles.reports import try_in


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), viewer(request)
    if request.method == "POST":
        rules = rules_or_the_dailys(request.POST.get("rules") or None)
        solving.spend(request)
        return redirect(actions.start_next(viewer_or_new_guest(request), rules, now))
    tries = levels.tries_of(player)
    last_rules = tries.filter(way=Try.Way.NEXT).order_by("pk").values_list("game__rules").last()
    context = {
        "rule_set": rules_or_the_dailys(last_rules[0] if last_rules else None),
        "rule_sets": RULE_SETS.values(),
        "has_level": tries.filter(is_rated=True).exclude(game__outcome="").exists(),
        "level": levels.level_of(player),
        "is_unfinished": tries.filter(way=Try.Way.NEXT, game__outcome="").exists(),
        "daily_solved": levels.daily_solutions(player, current_day(now)[0]).exists(),
        "daily_missed": levels.daily_misses(player, current_day(now)[0]).exists(),
        "run_so_far": levels.run_so_far(player),
        "best_run": levels.best_run(player),
        "due": (due := mistakes.ready(player, now).count() if player else 0),
        "has_mistakes": due or (player and mistakes.unsearched(player, now)),
    }
    return render(request, "puzzles/index.html", context)


@require_POST
def run(request: HttpRequest) -> HttpResponse:
    rules = rules_or_the_dailys(request.POST.get("rules") or None)
    solving.spend(request)
    return redirect(actions.start_run(viewer_or_new_guest(request), rules, timezone.now()))


@require_POST
def daily(request: HttpRequest) -> HttpResponse:
    solving.spend(request)
    now = timezone.now()
    return redirect(
        actions.start_chosen(viewer_or_new_guest(request), supply.daily_puzzle(now), now)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def my_mistakes(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), viewer(request)
    if request.method == "POST" and player:
        solving.spend(request)
        try:
            return redirect(actions.start_mistake(player, now))
        except Refusal as refusal:
            if refusal.code != "no_mistakes":
                raise
            if mistakes.unsearched(player, now):
                messages.info(request, refusal.message)
            return redirect("my-mistakes")
    context = {
        "due": mistakes.ready(player, now).count() if player else 0,
        "has_any": player and mistakes.due(player).exists(),
        "unsearched": len(mistakes.unsearched(player, now)) if player else 0,
    }
    return render(request, "puzzles/mistakes.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """A puzzle's page. GET starts nothing, since link previews and crawlers open it too."""
    puzzle = actions.find_puzzle(viewer(request), puzzle_id)
    if request.method == "POST":
        return redirect(actions.start_chosen(viewer_or_new_guest(request), puzzle, timezone.now()))
    is_known = levels.tries_of(viewer(request)).filter(puzzle=puzzle).exclude(game__outcome="")
    return render(request, "puzzles/puzzle.html", {"puzzle": puzzle, "is_known": is_known.exists()})


def table(request: HttpRequest, game: Game, now: datetime) -> HttpResponse:
    """A try's table page. The caller must check that the viewer may watch the game."""
    player, tried = viewer(request), try_in(game)
    is_mistake = tried.way == Try.Way.MISTAKE or tried.puzzle.origin_id
    onward = "puzzle-run" if tried.step else "my-mistakes" if is_mistake else "puzzles"
    context = {
        "game_id": game.public_id,
        "owner": game.player.name,
        "is_owner": visibility.owns(player, game),
        "rule_set": game.rule_set,
        "deal": visibility.deal_for(player, game, game.record().moves, now),
        "tried": tried,
        "puzzle": tried.puzzle,
        "onward": reverse(onward),
    }
    return render(request, "puzzles/table.html", context)
