"""Django's admin, cut down to moderation. It edits no row: every change is an action."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils.html import format_html
from django.views.generic import RedirectView

from accounts.guests import viewer
from accounts.models import Player
from core.refusals import Refusal
from moderation import decisions, views
from moderation.models import Decision, Feedback
from moderation.queue import queue

_MAX_TERMS = 10
_MAX_TERM_LENGTH = 60


class ModerationSite(admin.AdminSite):
    def get_urls(self) -> list[URLResolver | URLPattern]:
        """Replaces Django's URLs, which add a password form and expose any game by primary key."""
        guard = self.admin_view
        return [
            path("", guard(self.queue), name="index"),
            path("login/", self.login, name="login"),
            path("logout/", RedirectView.as_view(pattern_name="account"), name="logout"),
            path("case/", guard(views.case), name="case"),
            path("decisions/<int:decision_id>/reverse/", guard(views.reverse), name="reverse"),
            path("decisions/", include(self.get_model_admin(Decision).urls)),
            path("feedback/<int:feedback_id>/close/", guard(views.close_feedback), name="close"),
            path("feedback/", include(self.get_model_admin(Feedback).urls)),
            path("players/", include(self.get_model_admin(Player).urls)),
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        player = viewer(request)
        if player and not player.is_guest:
            decisions.require_moderator(player)
            return redirect("admin:index")
        # The site's login page validates `next` and limits attempts.
        after = request.GET.get("next", reverse("admin:index"))
        return redirect(f"{reverse('login')}?{urlencode({'next': after})}")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """Empty, since base_site.html needs none of the admin's context."""
        return {}

    def queue(self, request: HttpRequest) -> HttpResponse:
        return render(request, "admin/queue.html", {"title": "Queue", "queue": queue()})


site = ModerationSite()


class ListOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    list_display_links = None
    list_per_page = 50
    ordering = ["-pk"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    change_list_template = "admin/list.html"
    title: str

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, {"extra_context": {"title": self.title}}, name=name)]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Limits the query's size, since each search word, filter and ordering adds SQL."""
        for name, values in request.GET.lists():
            if len(values) > _MAX_TERMS or max(map(len, values)) > _MAX_TERM_LENGTH:
                message = f"{name[:60]}: Give one value, of at most {_MAX_TERM_LENGTH} characters."
                raise Refusal(422, "bad_request", message)
        return super().changelist_view(request, extra_context)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the listed filters, since `?password__startswith=` could leak a hash."""
        is_filter = lookup in {f"{field}__exact" for field in self.list_filter}
        return is_filter and "\0" not in value


def _case_link(text: str, **subject: str) -> str:
    return format_html('<a href="{}?{}">{}</a>', reverse("admin:case"), urlencode(subject), text)


@admin.register(Decision, site=site)
class DecisionAdmin(ListOnly):
    title = "Decisions"
    list_display = ["id", "made_at", "moderator", "action", "about", "note", "reversed_at"]
    list_filter = ["action"]
    list_select_related = ["moderator", "player", "game"]
    search_fields = ["player__name", "moderator__name"]

    def about(self, decision: Decision) -> str:
        if decision.player is None:
            return "A deleted player"
        name, game = decision.player.name, decision.game
        if game and game.terms.board:
            return _case_link(f"A win by {name}", game=game.public_id)
        return _case_link(name, player=name)


@admin.register(Feedback, site=site)
class FeedbackAdmin(ListOnly):
    title = "Feedback"
    list_display = ["created_at", "player", "kind", "text", "link", "closed_at"]
    list_filter = ["kind"]
    list_select_related = ["player"]
    search_fields = ["player__name", "text"]

    def link(self, feedback: Feedback) -> str:
        if not feedback.game:
            return ""
        return format_html('<a href="{}">The game</a>', reverse("game", args=[feedback.game]))


@admin.register(Player, site=site)
class PlayerAdmin(ListOnly):
    title = "Players"
    list_display = ["player", "joined_at", "is_guest", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name"]

    @admin.display(ordering="name")
    def player(self, player: Player) -> str:
        return _case_link(player.name, player=player.name)
