"""A table that is always playing."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from core import limits
from games import visibility
from leaderboards.showcase.programme import programme, tune_in
from leaderboards.showcase.shows import Show

SHOW_RATE = limits.Rate("show", "1200/10 minutes")  # per address

_NO_MARKUP = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}
"""As in `json_script`, so that a name is never markup, however the answer is read."""


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    _, is_locked = visibility.watchable_attempts(viewer(request), timezone.now())
    return render(request, "watch/watch.html", {"is_locked": is_locked})


@require_safe
@never_cache
def shows(request: HttpRequest) -> HttpResponse:
    """The viewer's programme, and the show to play now: the one that `play` names, if it may."""
    SHOW_RATE.spend(limits.address_of(request))
    now, player = timezone.now(), viewer(request)
    listed = programme(player, now)
    playing, recording = tune_in(player, listed, request.GET.get("play", ""), now)
    answer = {"shows": list(map(_told, listed)), "playing": _told(playing), "recording": recording}
    text = json.dumps(answer, cls=DjangoJSONEncoder).translate(_NO_MARKUP)
    return HttpResponse(text, content_type="application/json")


def _told(each: Show) -> dict[str, object]:
    return {"key": each.key, "story": each.story, **each.facts}
