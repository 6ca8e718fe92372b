"""A win's public page, which is what gets shared. The table's result panel reads it too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from friends.leagues.summaries import summaries_of
from games import visibility
from games.ghosts.offers import offers_for
from games.kinds import Kind
from leaderboards.coaching.rivals import leader_for
from leaderboards.profiles.results import result_and_days


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    game = visibility.find_game(game_id)
    daily = game.daily
    result, days = result_and_days(request, game)
    is_barred = bool(game.terms.board and (not result.rank if game.ranked else game.bar))
    context: dict[str, object] = {
        "result": result,
        "result_data": result.model_dump(mode="json"),
        "days": days,
        "leader": leader_for(player, game, now),
        "is_sprint": game.kind == Kind.SPRINT,
        "is_challenge": game.kind == Kind.CHALLENGE,
        "by_program": game.by_program,
        "is_gentle": game.gentle_id is not None,
        "may_challenge": visibility.may_challenge(player, game, now),
        "is_barred": is_barred,
        "may_report": game.terms.board and not is_barred and not visibility.owns(player, game),
        "game_id": game.public_id,
        "is_owner": visibility.owns(player, game),
        "ranked": game.ranked,
        "head_start": game.head_start,
        "race_id": game.run_in.public_id if game.run_in else None,
        "rule_set": game.rule_set,
        "is_today": daily is not None and now < daily.closes_at,
        "ghosts": offers_for(player, daily, now) if daily else [],
        "replay_open": visibility.may_open(player, game, now),
    }
    if player and days and result.rank and context["is_today"]:
        context["league"] = next(iter(summaries_of(player, now, 1)), None)
    return render(request, "boards/result.html", context)
