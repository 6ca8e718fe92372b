"""The one place that says who may see which game, and which of its cards."""

from collections.abc import Iterable
from datetime import datetime

from accounts.models import Player
from accounts.refusals import Refusal
from games.engine import State
from games.engine.cards import HIDDEN, Cards
from games.models import DailyDeal, Game


def find_game(public_id: str) -> Game:
    games = Game.objects.select_related("daily", "player")
    game = games.filter(public_id=public_id).first() if public_id.isalnum() else None
    if game is None:
        raise Refusal(404, "not_found", "There is no game at this address.")
    return game


def owns(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.pk == game.player_id


def is_contested(daily: DailyDeal | None, now: datetime) -> bool:
    return daily is not None and now < daily.contested_until


def knows_deal(viewer: Player | None, daily: DailyDeal | None, now: datetime) -> bool:
    """Whether nothing about this deal would be a spoiler for the viewer."""
    if not is_contested(daily, now):
        return True
    # A moderator who has opened a queued replay, which the moderators' log records.
    watched = {"decisions__moderator": viewer, "decisions__action": "watch"}
    if viewer and viewer.is_staff and Game.objects.filter(daily=daily, **watched).exists():
        return True
    wins = Game.objects.filter(daily=daily, player=viewer, outcome=Game.Outcome.WON)
    return viewer is not None and wins.exists()


def require_deal(viewer: Player | None, game: Game, now: datetime, what: str) -> None:
    if not knows_deal(viewer, game.daily, now):
        raise Refusal(
            403,
            "spoiler",
            f"{what} would give away a deal that is still being played for rank. "
            "It opens once you win that deal, or an hour after its day ends.",
        )


def require_watch(viewer: Player | None, game: Game, now: datetime) -> None:
    if not owns(viewer, game):
        require_deal(viewer, game, now, "This game")


def require_replay(viewer: Player | None, game: Game, now: datetime) -> None:
    if not (owns(viewer, game) and game.is_over(now)):
        require_deal(viewer, game, now, "This replay")


def require_review(viewer: Player | None, game: Game, now: datetime) -> None:
    require_watch(viewer, game, now)
    if not game.is_over(now):
        raise Refusal(409, "not_over", "A game can be reviewed once it is won or resigned.")


def require_hint(viewer: Player | None, game: Game, now: datetime) -> None:
    if not owns(viewer, game):
        raise Refusal(403, "not_yours", "Only a game's player gets its hints.")
    if game.is_over(now):
        raise Refusal(409, "game_over", "This game is over. Its review shows where it turned.")
    if game.ranked:
        raise Refusal(403, "no_hints", "There are no hints in a ranked game.")
    require_deal(viewer, game, now, "A hint")


def deal_for(viewer: Player | None, game: Game, trail: Iterable[State], now: datetime) -> Cards:
    """The deal, with `??` for each card that this game never turned and the viewer may not see."""
    if knows_deal(viewer, game.daily, now):
        return game.deal
    opening, *later = trail
    unseen = set(opening.position.hidden_cards()).difference(*(state.turned for state in later))
    return tuple(HIDDEN if card in unseen else card for card in game.deal)


def seed_for(viewer: Player | None, game: Game, now: datetime) -> str | None:
    """A contested seed is secret from everyone, its winners included."""
    if game.daily is None:
        return game.seed
    return None if is_contested(game.daily, now) else game.daily.seed
