import datetime as dt
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, ConfigDict, Field

from accounts.guests import viewer
from core.refusals import Refusal, refuses
from moderation import decisions, reports
from moderation.models import Decision
from moderation.queue import Queue, queue
from moderation.subjects import subject_named

router = Router(tags=["moderation"])

PAGE = 50
Line = Annotated[str, Field(max_length=2000)]


class About(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: Line | None = None
    player: Line | None = None


class NewReport(About):
    """Either a ranked win's id as `game`, or a name as `player`."""

    reason: Line = ""


class Reported(BaseModel):
    new: bool


class NewDecision(About):
    """Give either `game` or `player`. A rename uses `name`, or generates one if it is empty."""

    action: Literal["approve", "unrank", "rename", "ban"]
    note: Line = ""
    name: Line = ""


class LoggedDecision(BaseModel):
    id: int
    action: str
    moderator: str | None
    player: str | None
    game: str | None
    note: str
    made_at: dt.datetime
    reversed_at: dt.datetime | None


@router.post("/reports", response=Reported)
@refuses(401, 404, 409, 429)
def report(request: HttpRequest, body: NewReport) -> Reported:
    """Report a result or a name. `new` is false if you had reported it already."""
    subject = subject_named(body.game, body.player)
    now = timezone.now()
    return Reported(new=reports.report(viewer(request), subject, body.reason, now))


@router.get("/moderation/queue", response=Queue)
@refuses(403)
def waiting(request: HttpRequest) -> Queue:
    """For moderators: the oldest held wins, reported results, reported names and feedback."""
    decisions.require_moderator(viewer(request))
    return queue()


@router.get("/moderation/decisions", response=list[LoggedDecision])
@refuses(403)
def log(
    request: HttpRequest, page: Annotated[int, Field(ge=1, le=10**6)] = 1
) -> list[LoggedDecision]:
    """For moderators: the log, newest first, 50 to a page."""
    decisions.require_moderator(viewer(request))
    newest = Decision.objects.select_related("moderator", "player", "game").order_by("-pk")
    return [_logged(decision) for decision in newest[(page - 1) * PAGE : page * PAGE]]


@router.post("/moderation/decisions", response=LoggedDecision)
@refuses(401, 404, 409)
def decide(request: HttpRequest, body: NewDecision) -> LoggedDecision:
    """For moderators: approve, unrank, rename or ban."""
    moderator = decisions.require_moderator(viewer(request))
    subject = subject_named(body.game, body.player)
    return _logged(
        decisions.decide(moderator, body.action, subject, timezone.now(), body.note, body.name)
    )


@router.post("/moderation/decisions/{decision_id}/reverse", response=LoggedDecision)
@refuses(401, 409)
def reverse(request: HttpRequest, decision_id: int) -> LoggedDecision:
    """For moderators: undo a decision, unless a later one has overtaken it."""
    moderator = decisions.require_moderator(viewer(request))
    decision = Decision.objects.filter(pk=decision_id).first()
    if decision is None:
        raise Refusal(404, "not_found", "There is no such decision.")
    decisions.reverse(moderator, decision, timezone.now())
    return _logged(decision)


def _logged(decision: Decision) -> LoggedDecision:
    return LoggedDecision(
        id=decision.pk,
        action=decision.action,
        moderator=decision.moderator.name if decision.moderator else None,
        player=decision.player.name if decision.player else None,
        game=decision.game.public_id if decision.game else None,
        note=decision.note,
        made_at=decision.made_at,
        reversed_at=decision.reversed_at,
    )
