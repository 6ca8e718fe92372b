"""Challenges and their outcomes as one viewer may see them, with no cards or seeds."""

from datetime import datetime, timedelta
from typing import Any, Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from pydantic import BaseModel

from accounts.models import Player
from games import visibility
from games.challenges.actions import has_played, withdrawable
from games.challenges.models import Challenge, Match
from games.challenges.scores import Score, finished, scores_against
from games.kinds import Kind
from games.models import Game

LATELY = timedelta(days=14)
MOST_LISTED = 100


class Effort(BaseModel):
    """One player's game."""

    name: str
    game: str | None
    """The game's id. It opens the replay, so the sender's is hidden until the caller finishes."""
    status: Literal["playing", "won", "resigned", "expired"]
    time_ms: int | None
    """The winning time. Null unless the game was won."""
    had_hints: bool
    """Whether the player asked for a hint or the odds during the game."""
    knew_deal: bool
    paused: bool
    """Whether the game's clock was ever stopped."""
    offline: bool
    """Whether the game was played offline, and so timed by the player's device."""
    outage: bool
    """Whether the server was down during the game."""
    program: bool


class Rematch(BaseModel):
    id: str
    """The id of the new challenge, which is on a fresh deal."""
    turn: Literal["you_first", "they_first", "you", "they", "taken"]
    """Who is playing the new deal first, or else who has yet to take the challenge."""


class MatchReport(BaseModel):
    challenge: str
    game: str
    """The id of the taker's game, which either player uses to challenge back."""
    you: Effort
    rival: Effort
    outcome: Literal["won", "lost", "drawn"]
    counts: bool
    """False if the winner had any help or was a program, or if an outage cut into either game."""
    score: Score
    rematch: Rematch | None


class ChallengeReport(BaseModel):
    id: str
    rules: str
    head_start: int
    sender: Effort
    is_own: bool
    is_withdrawn: bool
    game: str | None
    """The caller's own game, as sender or as taker."""
    is_playing: bool
    """Whether that game is still running."""
    knows_deal: bool
    """Whether the caller has played the deal before. Set only until they take the challenge."""
    matches: list[MatchReport]
    """Finished matches, latest first. The sender sees up to 100, and a taker sees their own."""


class SentChallenge(BaseModel):
    id: str
    game: str
    rules: str
    played_at: datetime
    time_ms: int | None
    """The time to beat. Null unless the game was won."""


def untaken(player: Player | None) -> list[SentChallenge]:
    """The challenges that the player can still withdraw, latest first."""
    if player is None:
        return []
    own = withdrawable().filter(game__player=player).select_related("game")
    return [
        SentChallenge(
            id=each.public_id,
            game=each.game.public_id,
            rules=each.game.rules,
            played_at=each.game.started_at,
            time_ms=each.game.time_ms if each.game.outcome == Game.Outcome.WON else None,
        )
        for each in own.order_by("-pk")[:MOST_LISTED]
    ]


def report_on(viewer: Player | None, challenge: Challenge, now: datetime) -> ChallengeReport:
    is_own = visibility.owns(viewer, challenge.game)
    own = challenge.game if is_own else None
    matches = []
    if viewer:
        matches = _reports(viewer, _latest(finished(viewer, now).filter(challenge=challenge)), now)
        if tried := challenge.matches.select_related("game").filter(taker=viewer).first():
            own = tried.game
    sender = _senders_effort(challenge, now)
    if not (is_own or matches):
        sender.game = None
    is_open = own is None and challenge.game.is_over(now)
    return ChallengeReport(
        id=challenge.public_id,
        rules=challenge.game.rules,
        head_start=challenge.game.head_start,
        sender=sender,
        is_own=is_own,
        is_withdrawn=challenge.is_withdrawn,
        game=own.public_id if own else None,
        is_playing=own is not None and not own.is_over(now),
        knows_deal=bool(viewer and is_open and has_played(viewer, challenge.game, now)),
        matches=matches,
    )


def recent_matches(player: Player | None, now: datetime) -> list[MatchReport]:
    """One match per recent rival. Those with a rematch waiting for the player come first."""
    if player is None:
        return []
    since = now - LATELY
    recent = Q(game__started_at__gt=since) | Q(rematch__game__started_at__gt=since)
    reports = _reports(player, _latest(finished(player, now).filter(recent)), now)
    reports.sort(key=lambda report: not (report.rematch and report.rematch.turn == "you"))
    by_rival: dict[str, MatchReport] = {}
    for report in reports:
        by_rival.setdefault(report.rival.name, report)
    return list(by_rival.values())


def _latest(matches: QuerySet[Match, Any]) -> list[Any]:
    by_either = Q(taker=OuterRef("taker")) | Q(taker=OuterRef("sender"))
    taken = Exists(Match.objects.filter(by_either, challenge=OuterRef("rematch")))
    matches = matches.select_related("game__player", "challenge__game__player", "rematch__game")
    matches = matches.select_related("challenge__game__offline")
    return list(matches.annotate(is_rematch_taken=taken).order_by("-pk")[:MOST_LISTED])


def _reports(player: Player, matches: list[Any], now: datetime) -> list[MatchReport]:
    rivals = [each.taker_id if each.sender_id == player.pk else each.sender_id for each in matches]
    scores = scores_against(player, set(rivals), now)
    reports = []
    for match, rival_id in zip(matches, rivals, strict=True):
        you = _senders_effort(match.challenge, now)
        rival = _effort(match.game, now, knew_deal=match.knew_deal)
        if match.taker_id == player.pk:
            you, rival = rival, you
        reports.append(
            MatchReport(
                challenge=match.challenge.public_id,
                game=match.game.public_id,
                you=you,
                rival=rival,
                outcome="won" if match.winner == player.pk else "lost" if match.winner else "drawn",
                counts=match.counts,
                score=scores[rival_id],
                rematch=match.rematch
                and _rematch(player, match.rematch, now, is_taken=match.is_rematch_taken),
            )
        )
    return reports


def _rematch(player: Player, challenge: Challenge, now: datetime, *, is_taken: bool) -> Rematch:
    is_own = visibility.owns(player, challenge.game)
    if is_taken:
        return Rematch(id=challenge.public_id, turn="taken")
    if challenge.game.is_over(now):
        return Rematch(id=challenge.public_id, turn="they" if is_own else "you")
    return Rematch(id=challenge.public_id, turn="you_first" if is_own else "they_first")


def _senders_effort(challenge: Challenge, now: datetime) -> Effort:
    return _effort(challenge.game, now, knew_deal=challenge.knew_deal)


def _effort(game: Game, now: datetime, *, knew_deal: bool) -> Effort:
    return Effort(
        name=game.player.name,
        game=game.public_id,
        status=game.status_at(now),
        time_ms=game.time_ms if game.outcome == Game.Outcome.WON else None,
        had_hints=game.had_hints,
        knew_deal=knew_deal or game.saw_deal,
        paused=game.idle_ms > 0,
        offline=game.kind == Kind.PRACTICE and hasattr(game, "offline"),
        outage=game.void == Game.Void.OUTAGE,
        program=game.by_program,
    )
