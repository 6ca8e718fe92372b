"""A win as anyone may see it, even while its deal is contested. It holds no card and no seed."""

import datetime as dt

from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest
from django.urls import reverse
from django.utils.dateformat import format as format_date
from ninja import Router
from pydantic import BaseModel

from accounts.guests import viewer
from accounts.refusals import Refusal
from games import visibility
from games.models import Game
from leaderboards.daily import ranks

router = Router(tags=["leaderboards"])


class Result(BaseModel):
    name: str
    guest: bool
    date: dt.date | None
    time_ms: int
    moves: int
    rank: int | None
    winners: int | None
    held: bool
    """Whether the win awaits a moderator. Only its player is told."""
    text: str
    """A sentence to share, in the first person for the game's player."""
    url: str


@router.get("/results/{game_id}", response=Result)
def shared_result(request: HttpRequest, game_id: str) -> Result:
    """A win without spoilers: its rank, a sentence to share and the address of its public page."""
    return result_of(request, visibility.find_game(game_id))


def has_result(game: Game) -> bool:
    return (
        game.outcome == Game.Outcome.WON and game.bar != Game.Bar.BANNED and game.player.is_active
    )


def result_of(request: HttpRequest, game: Game) -> Result:
    if not has_result(game):
        raise Refusal(404, "not_found", "This game has no win to show.")
    own = visibility.owns(viewer(request), game)
    daily = game.daily
    entry = ranks.entry_of(daily, game.player) if daily and game.ranked else None
    winners = ranks.count(daily) if daily and entry else None
    placing = f", ranking {ordinal(entry.rank)} of {winners:,}" if entry else ""
    return Result(
        name=game.player.name,
        guest=game.player.is_guest,
        date=daily.date if daily else None,
        time_ms=game.time_ms or 0,
        moves=game.moves or 0,
        rank=entry.rank if entry else None,
        winners=winners,
        held=own and game.ranked and game.bar == Game.Bar.HELD,
        text=f"{'I' if own else game.player.name} {_feat(game)}{placing}.",
        url=request.build_absolute_uri(reverse("result", args=[game.public_id])),
    )


def spoken_time(ms: int) -> str:
    """In words, because a screen reader takes 3:07 for a time of day."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    parts = {"hour": hours, "minute": minutes, "second": seconds}
    words = [f"{n} {unit}{'' if n == 1 else 's'}" for unit, n in parts.items() if n]
    return " ".join(words) or "under a second"


def _feat(game: Game) -> str:
    if game.run_in:
        deal = f"the deal of a Farmer\u2019s Wife race ({game.rule_set.title})"
    elif game.daily:
        deal = f"the Farmer\u2019s Wife daily for {format_date(game.daily.date, 'j F Y')}"
    else:
        deal = f"a game of Farmer\u2019s Wife ({game.rule_set.title})"
    if game.head_start:
        return f"finished {deal} from a head start"
    unranked = ", unranked" if game.daily and (game.bar or not game.ranked) else ""
    return f"won {deal} in {spoken_time(game.time_ms or 0)} with {game.moves} moves{unranked}"
