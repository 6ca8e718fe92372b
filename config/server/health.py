"""`/healthz`: can this server serve games?"""

import shutil

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.server import crew
from games import supervision
from games.models import Game

_LEAST_FREE = 8 * 2**20
"""Below this many free bytes the disk counts as full, though small writes may still fit the WAL."""


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    # Redis isn't checked: play continues without it, and it holds nothing durable.
    try:
        Game.objects.exists()
    except DatabaseError:
        return _unavailable("The database can't be reached.")
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE:
        return _unavailable("The database's disk is full.")
    if supervision.writes_fail():
        return _unavailable("The database can't be written. Its disk may be full.")
    failing, counted = set(supervision.failing()), {}
    if crew.joined:
        reports = list(crew.joined.reports())
        failing.update(*(report.failing for report in reports))
        failing.update(["workers"] if len(reports) < crew.joined.size else [])
        counted = {"workers": len(reports)}
    # Still 200: games work, and a 503 for a bug would take every server out of rotation.
    if failing:
        return JsonResponse({"status": "degraded", "failing": sorted(failing), **counted})
    return JsonResponse({"status": "ok", **counted})


def _unavailable(message: str) -> JsonResponse:
    return JsonResponse({"code": "unavailable", "message": message}, status=503)
