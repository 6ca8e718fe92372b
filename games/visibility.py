"""The one place that says who may see which game, and which of its cards."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet

from accounts.compiled import compiled
from accounts.models import Player
from accounts.refusals import Refusal
from games.engine import State
from games.engine.cards import HIDDEN, Cards
from games.models import DailyDeal, Game, Race

RACE_DELAY = timedelta(seconds=15)


def find_game(public_id: str) -> Game:
    games = _games_at(public_id) if public_id.isalnum() else []
    if not games:
        raise Refusal(404, "not_found", "There is no game at this address.")
    return games[0]


@compiled
def _games_at(public_id: str) -> QuerySet[Game]:
    return Game.objects.select_related("daily", "race", "player").filter(public_id=public_id)


def owns(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.pk == game.player_id


def is_contested(contest: DailyDeal | Race | None, now: datetime) -> bool:
    if isinstance(contest, Race):
        return contest.phase_at(now) != "finished"
    return contest is not None and now < contest.contested_until


def knows_deal(viewer: Player | None, contest: DailyDeal | Race | None, now: datetime) -> bool:
    """Whether nothing about this deal would be a spoiler for the viewer."""
    if contest is None or not is_contested(contest, now):
        return True
    # A moderator who has opened a queued replay, which the moderators' log records.
    watched = {"decisions__moderator": viewer, "decisions__action": "watch"}
    if viewer and viewer.is_staff and contest.games.filter(**watched).exists():
        return True
    return viewer is not None and contest.games.filter(player=viewer, outcome="won").exists()


def require_deal(viewer: Player | None, game: Game, now: datetime, what: str) -> None:
    if not knows_deal(viewer, game.contest, now):
        stake, end = "for rank", "an hour after its day ends"
        if game.race:
            stake, end = "in a race", "when the race finishes"
        raise Refusal(
            403,
            "spoiler",
            f"{what} would give away a deal that is still being played {stake}. "
            f"It opens once you win that deal, or {end}.",
        )


def require_watch(viewer: Player | None, game: Game, now: datetime) -> None:
    """The game as it stands at this moment."""
    if game.is_racing and now < game.started_at:
        raise Refusal(409, "not_started", "The race has not started yet.")
    if not owns(viewer, game):
        require_deal(viewer, game, now, "This game")
        _require_consent(game, now)


def watching_delay(viewer: Player | None, game: Game, now: datetime) -> timedelta:
    """Those not in a race see its tables late, since a racer can open a second window."""
    race = game.race if game.is_racing and not owns(viewer, game) else None
    is_outside = race and not (viewer and race.racers.filter(player=viewer).exists())
    if is_outside and not knows_deal(viewer, race, now):
        _require_consent(game, now - RACE_DELAY)
        return RACE_DELAY
    require_watch(viewer, game, now)
    return timedelta()


def _require_consent(game: Game, now: datetime) -> None:
    if not (game.player.is_watchable or game.is_over(now)):
        message = "This player prefers not to be watched live. The replay opens when the game ends."
        raise Refusal(403, "private", message)


def require_replay(viewer: Player | None, game: Game, now: datetime) -> None:
    if not (owns(viewer, game) and game.is_over(now)):
        require_deal(viewer, game, now, "This replay")
        require_watch(viewer, game, now)


def require_review(viewer: Player | None, game: Game, now: datetime) -> None:
    require_watch(viewer, game, now)
    if not game.is_over(now):
        raise Refusal(409, "not_over", "A game can be reviewed once it is won or resigned.")


def require_hint(viewer: Player | None, game: Game, now: datetime) -> None:
    if not owns(viewer, game):
        raise Refusal(403, "not_yours", "Only a game's player gets its hints.")
    if game.is_over(now):
        raise Refusal(409, "game_over", "This game is over. Its review shows where it turned.")
    if game.ranked or game.is_racing:
        raise Refusal(403, "no_hints", "There are no hints in a ranked game or a race.")
    require_deal(viewer, game, now, "A hint")


def deal_for(viewer: Player | None, game: Game, moves: Iterable[str], now: datetime) -> Cards:
    """The deal, with `??` for each card that this game never turned and the viewer may not see."""
    if knows_deal(viewer, game.contest, now):
        return game.deal
    if (game.is_racing and now < game.started_at) or (game.clock_waits and not game.is_over(now)):
        return (HIDDEN,) * len(game.deal)
    opening, *later = State.start(game.rule_set, game.deal).trail(moves)
    unseen = set(opening.position.hidden_cards()).difference(*(state.turned for state in later))
    return tuple(HIDDEN if card in unseen else card for card in game.deal)


def seed_for(viewer: Player | None, game: Game, now: datetime) -> str | None:
    """A contested seed is secret from everyone, its winners included."""
    if game.contest is None:
        return game.seed
    return None if is_contested(game.contest, now) else game.contest.seed
