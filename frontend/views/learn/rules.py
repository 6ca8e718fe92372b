"""How to play, and a page for each rule set."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import RULE_SETS, RuleSet, State, deal_of


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/rules.html", context_of(RULE_SETS["classic"]))


@require_safe
@never_cache
def rule_set(request: HttpRequest, rules_name: str) -> HttpResponse:
    if not (rules := RULE_SETS.get(rules_name)):
        raise Http404
    return render(request, f"learn/rule_sets/{rules.name}.html", context_of(rules))


def context_of(pictured: RuleSet) -> dict[str, object]:
    return {
        "rules": pictured,
        "rule_sets": RULE_SETS.values(),
        "time_zone": settings.TIME_ZONE,
        "opening": State.start(pictured, deal_of("1")).position.view(),
    }
