"""The table and the replay. The table's page holds no card: those come over its socket."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from games.actions.practice import play_again
from games.replays import replay_of
from games.visibility import find_game, knows_deal, owns, require_watch, seed_for

__all__ = ["again", "replay", "show"]


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    game = find_game(game_id)
    require_watch(player, game, now)
    context = {
        "game_id": game.public_id,
        "owner": game.player.name,
        "is_owner": owns(player, game),
        "ranked": game.ranked,
        "day": game.daily.date if game.daily else None,
        "rule_set": game.rule_set,
        "seed": seed_for(player, game, now),
    }
    return render(request, "game.html", context)


@require_POST
def again(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    fresh = play_again(viewer_or_new_guest(request), game, timezone.now())
    return redirect("game", fresh.public_id)


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    game = find_game(game_id)
    context = {
        "game_id": game.public_id,
        "replay": replay_of(player, game, now).model_dump(mode="json"),
        "day": game.daily.date if game.daily else None,
        "rule_set": game.rule_set,
        "has_record": knows_deal(player, game.daily, now),
    }
    return render(request, "replay.html", context)
