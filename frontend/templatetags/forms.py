"""Form tags that are available in every template without `{% load %}`."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from accounts.guests import MADE_FOR, viewer

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: template.RequestContext) -> str:
    """Hidden fields: the CSRF token, and the player's id so the form can't act for another."""
    player = viewer(context.request)
    field = '{}<input type="hidden" name="{}" value="{}">' if player else "{}"
    return format_html(
        field, CsrfTokenNode().render(context), MADE_FOR, player and player.public_id
    )
