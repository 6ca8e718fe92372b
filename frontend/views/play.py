"""Play: a practice game on a random deal, a seed, a record or real cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import viewer, viewer_or_new_guest
from frontend.forms.play import CardsForm, DealForm, RecordForm, StartForm
from games import solving
from games.actions.deals import LEVELS
from games.actions.practice import start_practice, unfinished_practice
from games.engine import Position, Record, write_record

LAST_CHOICE = "free_play"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    last_choice = request.session.get(LAST_CHOICE, {})
    deal_form = DealForm(initial=last_choice | request.GET.dict())
    record_form = RecordForm()
    status = 200
    if request.method == "POST":
        form: DealForm | RecordForm
        if "record" in request.POST or "file" in request.FILES:
            form = record_form = RecordForm(request.POST, request.FILES)
        else:
            # "New game" posts no settings, so the last ones are reused.
            form = deal_form = DealForm({"rules": "classic"} | last_choice | request.POST.dict())
            if deal_form.chosen_difficulty in LEVELS:
                solving.spend(request)
        if form.is_valid():
            response = _play(request, form)
            if form is deal_form:
                request.session[LAST_CHOICE] = {
                    "rules": deal_form.chosen_rules,
                    "difficulty": deal_form.chosen_difficulty,
                }
            return response
        status = form.refusal_status
    context = {
        "deal_form": deal_form,
        "record_form": record_form,
        "unfinished": unfinished_practice(viewer(request)),
    }
    return render(request, "play/free_play.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_deal(request: HttpRequest) -> HttpResponse:
    last_rules = request.session.get(LAST_CHOICE, {}).get("rules")
    initial = {"rules": request.GET.get("rules", last_rules)}
    form = CardsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        return _play(request, form)
    status = form.refusal_status if form.is_bound else 200
    return render(request, "play/enter_deal.html", {"form": form}, status=status)


def _play(request: HttpRequest, form: StartForm) -> HttpResponse:
    is_to_solve = "solve" in request.POST
    if form.as_rows:
        readings = {"rows": _shown(form.as_rows), "piles": _shown(form.game_record)}
        return render(request, "play/which_deal.html", {"readings": readings, "solve": is_to_solve})
    game = start_practice(viewer_or_new_guest(request), form.game_record)
    return redirect(game.get_absolute_url() + ("?solve" if is_to_solve else ""))


def _shown(record: Record) -> dict[str, object]:
    """One reading of a deal: its cards as they would lie, and a record that means only that."""
    dealt = Position.dealt(record.rules, record.deal)
    *piles, reserve = map(" ".join, (*dealt.piles, dealt.reserve))
    return {"piles": piles, "reserve": reserve, "record": write_record(record)}
