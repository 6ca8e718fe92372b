"""A player's own account, and the ways in and out of it."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import logins, membership, resets
from accounts.guests import viewer
from accounts.notices import take_notice
from accounts.refusals import Refusal
from frontend import account_forms as forms
from frontend.account_forms import AccountForm

__all__ = ["ask_for_reset", "log_in", "log_out", "new_password", "show", "sign_up"]

_NEWS = {
    "signup": "Welcome! You are a member, and all your games are still here.",
    "name": "Your name is saved.",
    "watch": "Your choice is saved.",
    "password": "Your password is changed, and your other devices are logged out.",
    "email": "Your email is saved.",
    "delete": "Your account and its games are deleted.",
    "logout": "You are logged out.",
}


def _form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    guarded = sensitive_post_parameters()(never_cache(view))
    return require_http_methods(["GET", "HEAD", "POST"])(guarded)


@_form_page
def show(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    is_member = player is not None and not player.is_guest
    parts: dict[str, tuple[type[AccountForm], Callable[[dict[str, Any]], object]]] = {
        "name": (forms.NameForm, lambda typed: membership.rename(request, typed["name"])),
        "watch": (forms.WatchForm, lambda typed: membership.set_watchable(request, **typed)),
        "password": (
            forms.PasswordForm,
            lambda typed: membership.change_password(request, **typed),
        ),
        "email": (forms.EmailForm, lambda typed: membership.change_email(request, **typed)),
        "delete": (
            forms.DeleteForm if is_member else forms.GuestDeleteForm,
            lambda typed: membership.delete(request, typed.get("password", "")),
        ),
    }
    asked = _asked(request)
    now = {}
    if player:
        now = {"name": player.name, "email": player.email, "watchable": player.is_watchable}
    shown = {
        part: kind(request.POST if part == asked else None, initial=now, auto_id=f"{part}-%s")
        for part, (kind, _) in parts.items()
    }
    if asked and shown[asked].carry_out(parts[asked][1]):
        return redirect(_account_after(asked))
    context = {
        "player": player,
        "is_member": is_member,
        "forms": shown,
        "notice": take_notice(request),
        "news": _NEWS.get(request.GET.get("done", "")) if asked is None else None,
    }
    return _answer(request, "account.html", shown[asked or "name"], context)


def _asked(request: HttpRequest) -> str | None:
    """Which of the account page's forms was sent, if its sender may use it."""
    if request.method != "POST":
        return None
    part = request.POST.get("change")
    if part in ("password", "email"):
        membership.member_of(request)
    elif part in ("watch", "delete"):
        membership.player_of(request)
    elif part != "name":
        raise Refusal(422, "bad_request", "The form doesn't say what to change.")
    return part


@_form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = viewer(request)
    if guest and not guest.is_guest:
        return redirect(_next(request) or "account")
    form = forms.SignUpForm(_posted(request), initial={"name": guest.name if guest else ""})
    if not resets.are_on():
        del form.fields["email"]
    if form.carry_out(
        lambda typed: membership.sign_up(
            request, typed["name"], typed["new_password"], typed.get("email", "")
        )
    ):
        return redirect(_next(request) or _account_after("signup"))
    return _answer(request, "signup.html", form, {"guest": guest})


@_form_page
def log_in(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    form = forms.LogInForm(_posted(request))
    if form.carry_out(lambda typed: logins.log_in(request, **typed)):
        return redirect(_next(request) or "account")
    return _answer(request, "login.html", form, {"player": player})


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    logins.log_out(request)
    return redirect(_account_after("logout"))


@_form_page
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    form = forms.ResetForm(_posted(request))
    if form.carry_out(lambda typed: resets.ask(request, typed["email"])):
        return redirect(reverse("reset") + "?sent")
    return _answer(request, "reset.html", form, {"sent": "sent" in request.GET})


@_form_page
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    member = resets.holder_of(token)
    form = forms.NewPasswordForm(_posted(request))
    if form.carry_out(lambda typed: resets.finish(request, token, typed["new_password"])):
        return redirect(_account_after("password"))
    return _answer(request, "new_password.html", form, {"member": member})


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _account_after(change: str) -> str:
    # Without a fragment of its own, a redirect would keep the form's, and scroll past the news.
    return f"{reverse('account')}?done={change}#top"


def _next(request: HttpRequest) -> str:
    """Where the visitor was going, if that is a path on this site."""
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and path.isprintable() and len(path) < 1000 else ""


def _answer(
    request: HttpRequest, template: str, form: AccountForm, context: dict[str, Any]
) -> HttpResponse:
    common = {"form": form, "next": _next(request), "resets_on": resets.are_on()}
    response = render(request, f"account/{template}", common | context)
    if form.refusal:
        response.status_code = form.refusal.status
        for header, value in form.refusal.headers.items():
            response.headers[header] = value
    elif form.errors:
        response.status_code = 422
    return response
