"""The table. Its cards come only over its socket."""

from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from frontend.naming import needs_name
from frontend.strangers import may_embed
from frontend.views import puzzles
from games import visibility
from games.actions.practice import play_again
from games.challenges.actions import challenge_in
from games.ghosts.recordings import recording_for
from games.kinds import Kind
from games.models import Game
from games.races.lookups import own_lobby
from games.races.states import viewed_race
from leaderboards.screening.proofs import rules_to_prove

NEW_FOR = timedelta(days=1)
"""A player who arrived this recently is taught the rules at their first table."""


@require_safe
@never_cache
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    now = timezone.now()
    player = viewer(request)
    game = visibility.find_game(game_id)
    visibility.watching_delay(player, game, now)
    if game.kind == Kind.PUZZLE:
        return puzzles.table(request, game, now)
    return table_page(request, game, now)


def table_page(request: HttpRequest, game: Game, now: datetime) -> HttpResponse:
    player = viewer(request)
    race = game.run_in
    ghost = recording_for(player, game, now)
    is_owner = visibility.owns(player, game)
    challenge = challenge_in(game) if is_owner else None
    # An attempt that has lost its rank is shown as practice.
    kind = Kind.PRACTICE if game.kind == Kind.ATTEMPT and not game.ranked else game.kind
    context = {
        "ghost": ghost.model_dump(mode="json") if ghost else None,
        "game_id": game.public_id,
        "owner": game.player.name,
        "is_owner": is_owner,
        "by_program": game.by_program,
        "kind": kind,
        "challenge_id": challenge.public_id if challenge else None,
        "may_challenge": visibility.may_challenge_once_over(player, game, now),
        "is_new": is_owner and game.player.joined_at > now - NEW_FOR,
        "has_picture": not is_owner and may_embed(game, now),
        "asks_name": is_owner and needs_name(request),
        "no_hint": visibility.why_not(visibility.require_hint, player, game, now),
        "ranked": game.ranked,
        "can_pause": not game.terms.has_deadline,
        "gentle": game.gentle_id is not None,
        "day": game.daily.date if game.daily else None,
        "par": game.daily.par if game.daily and not game.head_start else None,
        "rule_set": game.rule_set,
        "race": race and viewed_race(player, race, now).model_dump(mode="json"),
        "may_replay": visibility.may_open(player, game, now),
        "lobby": ghost and own_lobby(player, now),
        "rules_to_prove": rules_to_prove(game.player_id, now) if kind == Kind.SPRINT else None,
        "seed": visibility.seed_for(player, game, now),
    }
    return render(request, f"game/{kind}.html", context)


@require_POST
def again(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visibility.find_game(game_id)
    fresh = play_again(viewer_or_new_guest(request), game, timezone.now())
    return redirect("game", fresh.public_id)
