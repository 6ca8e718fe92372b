from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import ConfigDict

from accounts.guests import viewer, viewer_or_new_guest
from core.refusals import refuses
from core.scopes import token_scope
from games import solving
from games.actions.dailies import rules_or_the_dailys
from games.api import Created
from games.puzzles import actions, supply
from games.puzzles.reports import PuzzleReport, report_of
from games.visibility import find_game

router = Router(tags=["puzzles"])


class NewPuzzle(Schema):
    model_config = ConfigDict(extra="forbid")

    rules: str | None = None


@router.post("/puzzle", response=Created)
@token_scope("play")
@refuses(401, 429)
def next_puzzle(request: HttpRequest, wanted: NewPuzzle = NewPuzzle()) -> Created:  # noqa: B008
    """The caller's unfinished puzzle, or a new one at their level."""
    rules = rules_or_the_dailys(wanted.rules)
    solving.spend(request)
    game = actions.start_next(viewer_or_new_guest(request), rules, timezone.now())
    return Created(id=game.public_id)


@router.post("/puzzle/run", response=Created)
@token_scope("play")
@refuses(401, 429)
def run(request: HttpRequest, wanted: NewPuzzle = NewPuzzle()) -> Created:  # noqa: B008
    """The next puzzle of the caller's run, or the first of a new one."""
    rules = rules_or_the_dailys(wanted.rules)
    solving.spend(request)
    game = actions.start_run(viewer_or_new_guest(request), rules, timezone.now())
    return Created(id=game.public_id)


@router.post("/puzzle/daily", response=Created)
@token_scope("play")
@refuses(401, 429)
def daily(request: HttpRequest) -> Created:
    """A try at today's puzzle, which is the same for everyone."""
    solving.spend(request)
    now = timezone.now()
    game = actions.start_chosen(viewer_or_new_guest(request), supply.daily_puzzle(now), now)
    return Created(id=game.public_id)


@router.post("/puzzle/mistake", response=Created)
@token_scope("play")
@refuses(401, 409, 429)
def mistake(request: HttpRequest) -> Created:
    """A position that the caller got wrong. 409 if none was found."""
    solving.spend(request)
    return Created(id=actions.start_mistake(viewer_or_new_guest(request), timezone.now()).public_id)


@router.post("/puzzles/{puzzle_id}", response=Created)
@token_scope("play")
@refuses(401, 429)
def chosen(request: HttpRequest, puzzle_id: str) -> Created:
    """A try at this puzzle. Only the caller's first try is rated."""
    puzzle = actions.find_puzzle(viewer(request), puzzle_id)
    game = actions.start_chosen(viewer_or_new_guest(request), puzzle, timezone.now())
    return Created(id=game.public_id)


@router.get("/games/{game_id}/puzzle", response=PuzzleReport)
@token_scope("read")
@refuses(403, 409, 429)
def report(request: HttpRequest, game_id: str) -> PuzzleReport:
    """The status of a try. After a failure, it includes the reason and a right move."""
    solving.spend(request)
    return report_of(viewer(request), find_game(game_id), timezone.now())
