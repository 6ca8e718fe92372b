"""What is being played now."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import viewer
from games.watching import live_now

__all__ = ["show"]


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    live = live_now(viewer(request), timezone.now())
    return render(request, "watch.html", {"live": live.model_dump(mode="json")})
