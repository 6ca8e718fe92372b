"""Built into every template."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from accounts.guests import MADE_FOR, viewer

__all__ = ["register"]

register = template.Library()


@register.simple_tag(takes_context=True)
def form_guard(context: template.RequestContext) -> str:
    """The CSRF token, and the player for whom the form was made, so that it acts for no other."""
    player = viewer(context.request)
    field = '{}<input type="hidden" name="{}" value="{}">' if player else "{}"
    return format_html(
        field, CsrfTokenNode().render(context), MADE_FOR, player and player.public_id
    )
