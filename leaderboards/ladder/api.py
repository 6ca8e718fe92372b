from django.http import HttpRequest
from ninja import Router

from accounts.guests import viewer
from core.scopes import token_scope
from games.actions.dailies import rules_or_the_dailys
from leaderboards.ladder.tables import ViewedLadder, viewed_ladder
from leaderboards.paging import Page

router = Router(tags=["sprints"])


@router.get("/leaderboards/ladder", response=ViewedLadder)
@token_scope("read")
def show_ladder(request: HttpRequest, rules: str = "", page: Page = 1) -> ViewedLadder:
    """Players by the average of their latest sprints, 50 to a page."""
    return viewed_ladder(rules_or_the_dailys(rules or None).name, viewer(request), page)
