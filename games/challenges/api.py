from django.http import HttpRequest
from django.utils import timezone
from ninja import Router

from accounts.guests import sender, viewer, viewer_or_new_guest
from core import limits
from core.refusals import refuses
from core.scopes import token_scope
from games.api import Created
from games.challenges import actions
from games.challenges.reports import (
    ChallengeReport,
    MatchReport,
    SentChallenge,
    recent_matches,
    report_on,
    untaken,
)
from games.visibility import find_game

CHALLENGE_READ_RATE = limits.Rate("challenge_read", "20000/10 minutes")  # per address

router = Router(tags=["challenges"])


def spend_read(request: HttpRequest) -> None:
    CHALLENGE_READ_RATE.spend(limits.address_of(request))


@router.post("/games/{game_id}/challenge", response=ChallengeReport)
@token_scope("play")
@refuses(401, 409, 429)
def send(request: HttpRequest, game_id: str) -> ChallengeReport:
    """The challenge for a finished game of the caller's. Its link is `/challenges/{id}`."""
    player, now = sender(request), timezone.now()
    return report_on(player, actions.send(player, find_game(game_id), now), now)


@router.post("/games/{game_id}/challenge-back", response=ChallengeReport)
@token_scope("play")
@refuses(401, 409, 429)
def challenge_back(request: HttpRequest, game_id: str) -> ChallengeReport:
    """The challenge on a fresh deal that follows a match. Whoever asks first plays first."""
    player, now = sender(request), timezone.now()
    return report_on(player, actions.challenge_back(player, find_game(game_id), now), now)


@router.get("/challenges", response=list[MatchReport])
@token_scope("read")
@refuses(429)
def recent(request: HttpRequest) -> list[MatchReport]:
    """A match with each of the caller's rivals of the last 14 days, and the running score."""
    spend_read(request)
    return recent_matches(viewer(request), timezone.now())


@router.get("/challenges/untaken", response=list[SentChallenge])
@token_scope("read")
@refuses(429)
def sent(request: HttpRequest) -> list[SentChallenge]:
    """The caller's latest 100 challenges that nobody has taken, without challenges back."""
    spend_read(request)
    return untaken(viewer(request))


@router.get("/challenges/{challenge_id}", response=ChallengeReport)
@token_scope("read")
@refuses(429)
def show(request: HttpRequest, challenge_id: str) -> ChallengeReport:
    """The result to beat, and the caller's matches. No card and no seed."""
    spend_read(request)
    return report_on(viewer(request), actions.find_challenge(challenge_id), timezone.now())


@router.post("/challenges/{challenge_id}/game", response=Created)
@token_scope("play")
@refuses(401, 409, 429)
def take(request: HttpRequest, challenge_id: str) -> Created:
    """The caller's one try at a challenge. The first call starts its clock."""
    challenge, now = actions.find_challenge(challenge_id), timezone.now()
    actions.require_ready(challenge, now)
    return Created(id=actions.take(viewer_or_new_guest(request), challenge, now).public_id)


@router.post("/challenges/{challenge_id}/withdraw", response=ChallengeReport)
@token_scope("play")
@refuses(401, 409, 429)
def withdraw(request: HttpRequest, challenge_id: str) -> ChallengeReport:
    """For the sender, until someone takes it. Sending the game again gives a new link."""
    spend_read(request)
    player, challenge = sender(request), actions.find_challenge(challenge_id)
    actions.withdraw(player, challenge)
    return report_on(player, challenge, timezone.now())
