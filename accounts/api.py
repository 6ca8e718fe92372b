from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Router
from pydantic import BaseModel

from accounts.guests import viewer

router = Router(tags=["players"])


class Named(BaseModel):
    name: str
    guest: bool


class Me(BaseModel):
    player: Named | None


@router.get("/me", response=Me)
def me(request: HttpRequest) -> Me:
    """Who the caller is. Sets the CSRF cookie, which every POST needs."""
    get_token(request)
    player = viewer(request)
    return Me(player=Named(name=player.name, guest=player.is_guest) if player else None)
