"""What search engines are told. A page is indexed only if it fills base.html's `canonical`."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from frontend import own_pages
from frontend.strategy.advice import ADVICE
from games.engine import RULE_SETS
from games.models import DailyDeal

DAYS_LISTED = 90
_PAGES = (
    *("today", "free-play", "enter-deal", "sprint", "races", "puzzles", "live", "leagues"),
    *("leaderboards", "calendar", "lesson", "rules", "strategy", "fair-play", "api-docs"),
    *own_pages.BUILT_IN,
)

View = Callable[[HttpRequest], HttpResponse]


def only_pages_are_indexed(get_response: View) -> View:
    """Marks non-HTML responses `noindex` by header, since they name guests and games."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not response.headers.get("Content-Type", "").startswith("text/html"):
            response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware


class PublicPages(Sitemap):  # type: ignore[type-arg]
    """Members' profiles, and older boards, are left for crawlers to find by their links."""

    def items(self) -> list[str]:
        over = DailyDeal.objects.filter(closes_at__lte=timezone.now()).order_by("-date")
        days = over.values_list("date", flat=True)[:DAYS_LISTED]
        return [
            *map(reverse, _PAGES),
            *(reverse("rule-set", args=[name]) for name in RULE_SETS),
            *(f"{reverse('ladder')}?rules={name}" for name in RULE_SETS),
            *(f"{reverse('strategy')}?try={advice.slug}" for advice in ADVICE),
            *(reverse("own-page", args=[page.name]) for page in own_pages.added()),
            reverse("standings", args=["all"]),
            *(reverse("daily-board", args=[day]) for day in days),
        ]

    def location(self, item: str) -> str:
        return item

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.PUBLIC_URL or "").scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.PUBLIC_URL or "").netloc or super().get_domain(site)
