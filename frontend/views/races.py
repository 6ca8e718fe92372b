"""Creating a race, and the one URL that serves its lobby, table, spectator view and podium."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import viewer, viewer_or_new_guest
from frontend.forms.play import RaceForm
from frontend.naming import needs_name, refusal_of_name
from frontend.views.game.game import table_page
from games.engine import RULE_SETS
from games.races import actions
from games.races.lookups import open_races, unfinished_game
from games.races.states import viewed_race


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    form = RaceForm(request.POST if request.method == "POST" else None)
    refusal = refusal_of_name(request) if form.is_valid() else None
    if form.is_valid() and not refusal:
        player, rules = viewer_or_new_guest(request), RULE_SETS[form.chosen_rules]
        if "pair" in request.POST:
            race = actions.pair(player, rules, now)
        else:
            race = actions.create(player, rules, now, form.cleaned_data["minutes"])
        return redirect("race", race.public_id)
    context = {
        "form": form,
        "asks_name": needs_name(request),
        "refusal": refusal,
        "races": open_races(viewer(request), now),
        "default_minutes": actions.DEFAULT_MINUTES,
        "max_racers": actions.MAX_RACERS,
    }
    return render(request, "races/index.html", context, status=400 if form.is_bound else 200)


@require_safe
@never_cache
def show(request: HttpRequest, race_id: str) -> HttpResponse:
    """The race's page, or the racer's table once the countdown starts. The HTML has no cards."""
    now = timezone.now()
    player = viewer(request)
    race = actions.find_race(race_id)
    if game := unfinished_game(player, race, now):
        return table_page(request, game, now)
    context = {
        "race": viewed_race(player, race, now).model_dump(mode="json"),
        "rule_set": race.rule_set,
        "asks_name": needs_name(request),
    }
    return render(request, "races/race.html", context)
