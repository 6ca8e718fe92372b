"""The picture of each kind of shared link."""

from collections.abc import Callable
from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from core import limits
from frontend.previews import subjects
from frontend.previews.drawing import picture_of
from frontend.previews.facts import Preview

PREVIEW_RATE = limits.Rate("preview", "1200/10 minutes")  # per address


def _view_of(subject: Callable[[str, datetime], Preview]) -> Callable[..., HttpResponse]:
    # Caches must ask each time, so that no picture outlives a ban or a deletion.
    @require_safe
    @cache_control(no_cache=True)
    @conditional_page
    def view(request: HttpRequest, **route: str) -> HttpResponse:
        PREVIEW_RATE.spend(limits.address_of(request))
        (public_id,) = route.values()
        return HttpResponse(picture_of(subject(public_id, timezone.now())), "image/jpeg")

    return view


result = _view_of(subjects.result)
game = _view_of(subjects.game)
race = _view_of(subjects.race)
event = _view_of(subjects.event)
challenge = _view_of(subjects.challenge)
invitation = _view_of(subjects.invitation)
