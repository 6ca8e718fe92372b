"""How to play."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import RULE_SETS, State, deal_of

__all__ = ["show"]


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    context = {
        "rule_sets": [rules.data() | {"summary": rules.summary} for rules in RULE_SETS.values()],
        "opening": State.start(RULE_SETS["classic"], deal_of("1")).position.view(),
        "time_zone": settings.TIME_ZONE,
    }
    return render(request, "rules.html", context)
