from django.http import HttpRequest
from django.utils import timezone
from ninja import Router

from accounts.guests import viewer
from core.refusals import refuses
from core.scopes import token_scope
from leaderboards.paging import Page
from leaderboards.profiles.history import History, PlayedDay, calendar_of, history_of
from leaderboards.profiles.summary import Profile, find_player, profile_of
from leaderboards.standings.tables import period_named

router = Router(tags=["profiles"])


@router.get("/players/{name}", response=Profile)
@token_scope("read")
def profile(request: HttpRequest, name: str) -> Profile:
    """A player's streaks, win rates, times and latest wins."""
    return profile_of(find_player(name), timezone.now())


@router.get("/players/{name}/games", response=History)
@token_scope("read")
def player_games(request: HttpRequest, name: str, page: Page = 1) -> History:
    """A player's games, latest first, 20 to a page."""
    return history_of(find_player(name), viewer(request), timezone.now(), page)


@router.get("/players/{name}/calendar/{period}", response=list[PlayedDay])
@token_scope("read")
@refuses(422)
def player_calendar(request: HttpRequest, name: str, period: str) -> list[PlayedDay]:
    """A player's result in each daily of a month or week."""
    now = timezone.now()
    return calendar_of(find_player(name), period_named(period, now), now)
