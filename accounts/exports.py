"""All that is stored about a player, as a zip file."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers

from accounts import limits, signals
from accounts.models import Player


def download(player: Player) -> HttpResponse:
    limits.spend("export", player.pk)
    account: dict[str, object] = {
        "name": player.name,
        "guest": player.is_guest,
        "email": player.email or None,
        "watchable": player.is_watchable,
        "moderator": player.is_staff,
        "joined_at": player.joined_at,
        "last_login": player.last_login,
    }
    if removed := list(player.removed_names.values_list("name_key", flat=True)):
        account["removed_name_keys"] = removed
    files = {
        "account.json": json.dumps(account, indent=1, ensure_ascii=False, cls=DjangoJSONEncoder)
    }
    signals.exporting.send(Player, player=player, files=files)
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    response = HttpResponse(packed.getvalue(), content_type="application/zip")
    response.headers["Content-Disposition"] = 'attachment; filename="farmers-wife.zip"'
    add_never_cache_headers(response)
    return response
