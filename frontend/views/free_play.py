"""Free play: a practice game on a random deal, a seed or a record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import viewer, viewer_or_new_guest
from frontend.forms import DealForm, RecordForm
from games.actions.practice import start_practice, unfinished_practice
from games.engine import RULE_SETS

__all__ = ["show"]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    deal_form = DealForm(initial=request.GET.dict())
    record_form = RecordForm()
    if request.method == "POST":
        form: DealForm | RecordForm
        if "record" in request.POST or "file" in request.FILES:
            form = record_form = RecordForm(request.POST, request.FILES)
        else:
            form = deal_form = DealForm(request.POST)
        if form.is_valid():
            game = start_practice(viewer_or_new_guest(request), form.game_record, timezone.now())
            return redirect("game", game.public_id)
    chosen = deal_form["rules"].value()
    context = {
        "deal_form": deal_form,
        "record_form": record_form,
        "rule_sets": RULE_SETS.values(),
        "chosen_rules": chosen if chosen in RULE_SETS else "classic",
        "unfinished": unfinished_practice(viewer(request)),
    }
    status = 400 if request.method == "POST" else 200
    return render(request, "free_play.html", context, status=status)
