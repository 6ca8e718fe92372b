from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from pydantic import ConfigDict, Field, StrictBool

from accounts.guests import sender, viewer, viewer_or_new_guest
from core.refusals import refuses
from core.scopes import token_scope
from games.actions.dailies import rules_or_the_dailys
from games.api import Created
from games.engine import RuleSet
from games.engine.rules import CLASSIC
from games.models import Race
from games.races import actions, presence
from games.races.states import ViewedRace, viewed_race

router = Router(tags=["races"])


class Pairing(Schema):
    model_config = ConfigDict(extra="forbid")

    rules: str | None = None

    def rule_set(self) -> RuleSet:
        return rules_or_the_dailys(CLASSIC.name if self.rules is None else self.rules)


class NewRace(Pairing):
    minutes: Annotated[int, Field(ge=1, le=60)] = actions.DEFAULT_MINUTES
    closed_tables: StrictBool = True
    """If false, the race is listed on Watch, and anyone may see its tables 15 seconds late."""


class Tables(Schema):
    closed: StrictBool


def _count_call(request: HttpRequest, race: Race) -> None:
    actions.arrive(viewer_or_new_guest(request), race, presence.CALL, timezone.now())


@router.post("/races", response=Created)
@token_scope("play")
@refuses(401, 429)
def create_race(request: HttpRequest, wanted: NewRace = NewRace()) -> Created:  # noqa: B008
    """A lobby, with the caller as host and first racer."""
    rules = wanted.rule_set()
    host, closed = viewer_or_new_guest(request), wanted.closed_tables
    race = actions.create(host, rules, timezone.now(), wanted.minutes, closed_tables=closed)
    _count_call(request, race)
    return Created(id=race.public_id)


@router.post("/pairing", response=Created)
@token_scope("play")
@refuses(401, 404, 429)
def pair(request: HttpRequest, wanted: Pairing = Pairing(), socket: bool = False) -> Created:  # noqa: B008
    """A race with whoever is waiting. While it is a lobby, call again every five seconds."""
    rules = wanted.rule_set()
    player = viewer_or_new_guest(request)
    race = actions.pair(player, rules, timezone.now(), "socket" if socket else "call")
    return Created(id=race.public_id)


@router.get("/races/{race_id}", response=ViewedRace)
@token_scope("read")
def show_race(request: HttpRequest, race_id: str) -> ViewedRace:
    """Its phase and racers, and the caller's game once it is running."""
    return viewed_race(viewer(request), actions.find_race(race_id), timezone.now())


@router.post("/races/{race_id}/join", response=ViewedRace)
@token_scope("play")
@refuses(401, 409, 429)
def join_race(request: HttpRequest, race_id: str, socket: bool = False) -> ViewedRace:
    """Takes a place, or keeps it. After the start the caller is a spectator, and `me` is null."""
    race = actions.find_race(race_id)
    actions.join(viewer_or_new_guest(request), race, timezone.now())
    if not socket:
        _count_call(request, race)
    return viewed_race(viewer(request), race, timezone.now())


@router.post("/races/{race_id}/leave", response=ViewedRace)
@token_scope("play")
@refuses(401, 409)
def leave_race(request: HttpRequest, race_id: str) -> ViewedRace:
    """Gives up a place in a lobby."""
    actions.leave(sender(request), race := actions.find_race(race_id))
    return viewed_race(viewer(request), race, timezone.now())


@router.post("/races/{race_id}/away", response=ViewedRace)
@token_scope("play")
@refuses(401)
def step_away(request: HttpRequest, race_id: str) -> ViewedRace:
    """Keeps a place in a lobby, but the race starts without the caller unless they join again."""
    actions.step_away(sender(request), race := actions.find_race(race_id))
    return viewed_race(viewer(request), race, timezone.now())


@router.post("/races/{race_id}/tables", response=ViewedRace)
@token_scope("play")
@refuses(401, 409)
def close_tables(request: HttpRequest, race_id: str, wanted: Tables) -> ViewedRace:
    """For the host, in the lobby. Spectators see closed tables only once the race has finished."""
    actions.close_tables(sender(request), race := actions.find_race(race_id), closed=wanted.closed)
    return viewed_race(viewer(request), race, timezone.now())


@router.post("/races/{race_id}/start", response=ViewedRace)
@token_scope("play")
@refuses(401, 409)
def start_race(request: HttpRequest, race_id: str) -> ViewedRace:
    """Starts the countdown. For the host, or for any racer once the host has gone."""
    actions.start(sender(request), race := actions.find_race(race_id), timezone.now())
    return viewed_race(viewer(request), race, timezone.now())


@router.post("/races/{race_id}/rematch", response=Created)
@token_scope("play")
@refuses(401, 409, 429)
def rematch(request: HttpRequest, race_id: str, socket: bool = False) -> Created:
    """The lobby of the same group's next race."""
    race = actions.rematch(sender(request), actions.find_race(race_id), timezone.now())
    if not socket:
        _count_call(request, race)
    return Created(id=race.public_id)
