"""How to win."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

__all__ = ["show"]


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    return render(request, "strategy.html")
