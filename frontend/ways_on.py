"""Where an error page can lead."""

from urllib.parse import urlencode, urlsplit

from django.http import HttpRequest
from django.urls import reverse

from accounts.refusals import Refusal, Way

_LONGEST_PATH = 900


def ways_on(request: HttpRequest, refusal: Refusal) -> list[Way]:
    """The likeliest first. It reads no session, since the database may be what failed."""
    page = _page_of(request)
    log_in = Way("Log in", f"{reverse('login')}?{urlencode({'next': page or '/'})}")
    today = Way("Go to today\u2019s deal", reverse("today"))
    ways = [refusal.way] if refusal.way else []
    if refusal.code == "stale_link":
        anew = refusal.way or Way("Ask for a new link", reverse("reset"))
        return [anew, Way("Log in", reverse("login")), today]
    if refusal.code == "logged_out":
        ways.append(log_in)
    elif refusal.code == "spoiler":
        ways += [*([] if ways else [today]), log_in._replace(label="Won it elsewhere? Log in")]
    elif request.path.startswith(reverse("leagues")) and refusal.status == 404:
        ways += [log_in, Way("Your leagues", reverse("leagues"))]
    elif page and request.method == "POST":
        ways.append(Way("Go back", page))
    elif page and (refusal.status >= 500 or refusal.status == 429):
        ways.append(Way("Try again", page))
    return list(dict.fromkeys([*ways, today, Way("Free play", reverse("free-play"))]))[:3]


def _page_of(request: HttpRequest) -> str:
    """The page that was asked for, or that sent the form."""
    if request.path == "/api/v1/account/export":
        # After logging in, a download would leave the form on the screen.
        return reverse("account")
    if request.method == "GET":
        path = request.get_full_path()
    else:
        try:
            came = urlsplit(request.META.get("HTTP_REFERER", "")[: _LONGEST_PATH + 1])
        except ValueError:
            return ""
        is_ours = came.netloc == request.META.get("HTTP_HOST")
        path = f"{came.path}?{came.query}".removesuffix("?") if is_ours else ""
    is_local = path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable()
    return path if is_local and len(path) < _LONGEST_PATH else ""
