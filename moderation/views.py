"""The admin's page for one win or one name, and the forms that the admin posts."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import viewer
from core.refusals import Refusal
from games import visibility
from games.engine.moves import standing
from games.kinds import ON_A_BOARD
from games.models import Game
from games.solver import likeness
from leaderboards.models import Resemblance
from moderation import decisions, feedback
from moderation.models import MAX_TEXT, Decision, Feedback
from moderation.pace import pace_of
from moderation.subjects import Subject, subject_named

_SHOWN = 50


@require_http_methods(["GET", "HEAD", "POST"])
def case(request: HttpRequest) -> HttpResponse:
    moderator, now = decisions.require_moderator(viewer(request)), timezone.now()
    named = request.GET.get("game"), request.GET.get("player")
    subject, status = subject_named(*named), 200
    if request.method == "POST":
        try:
            return _act(request, subject)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            subject, status = subject_named(*named), refusal.status
    player, game = subject
    history = player.decisions.select_related("moderator", "game", "reversed_by").order_by("-pk")
    reports = player.reports.filter(game=game).select_related("reporter").order_by("-pk")
    wins = player.games.filter(kind__in=ON_A_BOARD, outcome="won", by_program=False)
    wins = wins.select_related("daily")
    context: dict[str, Any] = {
        "title": f"A win by {player.name}" if game else f"The name {player.name}",
        "player": player,
        "game": game,
        "reports": list(reports[:_SHOWN]),
        "history": history[:_SHOWN],
        "wins": wins.order_by("-started_at")[:10],
        "max_text": MAX_TEXT,
    }
    context["is_reported"] = any(report.decision_id is None for report in context["reports"])
    if game:
        context |= {
            "pace": pace_of(game),
            "ms_per_move": (game.time_ms or 0) // (game.moves or 1),
            "min_ms_per_move": settings.MIN_MS_PER_MOVE,
            "is_spoiler": not visibility.knows_deal(moderator, game.daily, now),
            "resemblance": Resemblance.objects.filter(game=game).first(),
        }
        if context["resemblance"] and not context["is_spoiler"]:
            context["placings"] = _side_by_side(game, context["resemblance"])
    return render(request, "admin/case.html", context, status=status)


@require_POST
def reverse(request: HttpRequest, decision_id: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=decision_id)
    _require_same(request, decision.made_at)
    try:
        decisions.reverse(decisions.require_moderator(viewer(request)), decision, timezone.now())
        messages.success(request, f"Decision {decision.pk} ({decision.action}) is reversed.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("admin:index")


@require_POST
def close_feedback(request: HttpRequest, feedback_id: int) -> HttpResponse:
    decisions.require_moderator(viewer(request))
    if message := Feedback.objects.filter(pk=feedback_id).first():
        _require_same(request, message.created_at)
    feedback.close(feedback_id, timezone.now())
    messages.success(request, "It is closed, and can still be read under Feedback.")
    return redirect("admin:index")


def _require_same(request: HttpRequest, made_at: datetime) -> None:
    """Refuses a stale form: after a restore, its id may belong to a different row."""
    if request.POST.get("made", made_at.isoformat()) != made_at.isoformat():
        raise Refusal(409, "overtaken", "That page is out of date, so nothing was done.")


def _side_by_side(game: Game, earlier: Resemblance) -> list[list[tuple[str, bool]]]:
    """Each line's placings, in the order first made, marked if both lines share them."""
    lines = standing(game.record().moves), earlier.line.split()
    own, other = (likeness.placings(game.rule_set, game.deal, line).items() for line in lines)
    return [
        [(f"{card} on {under}", (card, under) in own & other) for card, under in placed]
        for placed in (own, other)
    ]


def _act(request: HttpRequest, subject: Subject) -> HttpResponse:
    moderator, now = decisions.require_moderator(viewer(request)), timezone.now()
    action, note, name = (request.POST.get(field, "") for field in ("action", "note", "name"))
    if action == Decision.Action.WATCH and subject.game:
        decisions.watch(moderator, subject.game, now)
        if not (resemblance := Resemblance.objects.filter(game=subject.game).first()):
            return redirect("replay", subject.game.public_id)
        if (original := resemblance.original) and visibility.may_replay(moderator, original, now):
            return redirect("side-by-side", subject.game.public_id, original.public_id)
        return redirect(request.get_full_path())
    decision = decisions.decide(moderator, action, subject, now, note, name)
    messages.success(request, f"Logged as decision {decision.pk}: {action}, {subject.player}.")
    return redirect("admin:index")
