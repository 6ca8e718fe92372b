from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import Field

from accounts.guests import viewer
from leaderboards import ranks
from leaderboards.days import daily_named

router = Router(tags=["leaderboards"])


class ViewedBoard(ranks.Board):
    me: ranks.Entry | None


@router.get("/leaderboards/daily/{date}", response=ViewedBoard)
def daily_board(
    request: HttpRequest, date: str, page: Annotated[int, Field(ge=1)] = 1
) -> ViewedBoard:
    """A day's ranked wins, fastest first, 50 to a page. The date is YYYY-MM-DD."""
    daily = daily_named(date, timezone.now())
    return ViewedBoard(**dict(ranks.board(daily, page)), me=ranks.entry_of(daily, viewer(request)))
