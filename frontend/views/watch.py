"""What is being played now, and replays worth seeing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from games.engine import State
from games.watching import live_now
from leaderboards.showcase import showcase


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), viewer(request)
    replays = showcase(player, now)
    featured = next(iter(replays.dailies + replays.sprints), None)
    context = {
        "live": live_now(player, now).model_dump(mode="json"),
        "featured": featured,
        "opening": featured and State.start(featured.rule_set, featured.deal).position.view(),
        "dailies": [game for game in replays.dailies if game != featured],
        "sprints": [game for game in replays.sprints if game != featured],
    }
    return render(request, "watch/watch.html", context)
