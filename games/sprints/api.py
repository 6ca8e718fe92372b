from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import ConfigDict

from accounts.guests import viewer_or_new_guest
from core.refusals import refuses
from core.scopes import token_scope
from games import solving
from games.actions.dailies import rules_or_the_dailys
from games.api import Created
from games.sprints.actions import start_sprint

router = Router(tags=["sprints"])


class NewSprint(Schema):
    model_config = ConfigDict(extra="forbid")

    rules: str | None = None


@router.post("/sprint", response=Created)
@token_scope("play")
@refuses(401, 429)
def sprint(request: HttpRequest, wanted: NewSprint = NewSprint()) -> Created:  # noqa: B008
    """The caller's running sprint, or a new one, whose clock starts now."""
    rules = rules_or_the_dailys(wanted.rules)
    solving.spend(request)
    return Created(id=start_sprint(viewer_or_new_guest(request), rules).public_id)
