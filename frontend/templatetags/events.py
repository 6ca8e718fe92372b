"""What other pages show of events."""

from typing import Any

from django import template

from accounts.guests import viewer
from friends.events import lists
from friends.models import Round

register = template.Library()


@register.simple_tag
def round_of(race_id: str) -> Round | None:
    return Round.objects.filter(race__public_id=race_id).select_related("event").first()


@register.simple_tag(takes_context=True)
def own_events(context: dict[str, Any]) -> list[lists.EventEntry]:
    return lists.events_of(viewer(context["request"]))
