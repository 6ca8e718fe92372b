"""`/healthz`: can this server serve games?"""

from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import supervision
from games.models import Game

__all__ = ["healthz"]


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    # Redis is not asked: it carries only what may be lost, and play goes on without it.
    try:
        Game.objects.exists()
    except DatabaseError:
        return JsonResponse(
            {"code": "unavailable", "message": "The database can't be reached."}, status=503
        )
    # Still 200: games are served, and a fault in the code would take every server out at once.
    if failing := supervision.failing():
        return JsonResponse({"status": "degraded", "failing": failing})
    return JsonResponse({"status": "ok"})
