"""Reporting a result or a name to the moderators."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import sender
from moderation import reports
from moderation.models import MAX_TEXT
from moderation.subjects import subject_named


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    subject = subject_named(request.GET.get("game"), request.GET.get("player"))
    context = {"name": subject.player.name, "game": subject.game, "max_text": MAX_TEXT}
    player = sender(request)
    if player is None and request.method != "POST":
        return render(request, "moderation/report.html", context | {"is_stranger": True})
    reporter = reports.require_reportable(player, subject)
    if request.method == "POST":
        reason = request.POST.get("reason", "")
        reports.report(reporter, subject, reason, timezone.now())
        return redirect(request.get_full_path())
    context["is_sent"] = reports.has_reported(reporter, subject)
    return render(request, "moderation/report.html", context)
