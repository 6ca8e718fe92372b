"""What Watch may play for a viewer, in order. Nobody asked for a show, so none may cost them."""

from contextlib import suppress
from datetime import datetime
from itertools import zip_longest

from accounts.models import Player
from core.lanes import Busy
from games import visibility, watching
from games.challenges.models import Challenge
from games.models import Game
from games.replays import unnoted_replay_of
from leaderboards.showcase import solver_wins, stories
from leaderboards.showcase.shows import Show, show_of

LIVE_ATTEMPTS = 3
FEWEST = 4
"""The solver's wins fill a programme that has fewer replays than this."""
LATEST_CHALLENGES = 1000


def programme(viewer: Player | None, now: datetime) -> list[Show]:
    """Live games, then the kinds of story in turn. It is never empty."""
    racers, attempts = watching.racers_moving(viewer, now), watching.attempts_moving(viewer, now)
    live = [show_of(game, "live_race") for game in racers]
    live += [show_of(game, "live") for game in attempts[:LIVE_ATTEMPTS]]
    kinds = (
        stories.fastest_wins(now),
        stories.close_races(now),
        stories.comebacks(now),
        stories.leaders_sprints(),
    )
    told = [
        show
        for turn in zip_longest(*kinds)
        for show in turn
        if show and isinstance(show.dealt, Game) and visibility.may_replay(viewer, show.dealt, now)
    ]
    fillers = solver_wins.past_deals(now)
    spoilt = _spoilt_deals(viewer, told + fillers, now)
    replays = [show for show in told if show.dealt.cards not in spoilt]
    taken = spoilt | {show.dealt.cards for show in replays}
    unshown = [show for show in fillers if show.dealt.cards not in taken]
    replays += unshown[: max(0, FEWEST - len(replays))]
    return live + (replays or [solver_wins.SAMPLE])


def tune_in(
    viewer: Player | None, shows: list[Show], key: str, now: datetime
) -> tuple[Show, dict[str, object] | None]:
    """The show with this key, or else the first, and its recording. A live show has none."""
    show = next((each for each in shows if each.key == key), shows[0])
    if show.is_live:
        return show, None
    if isinstance(show.dealt, Game):
        replay = unnoted_replay_of(viewer, show.dealt, now)
        return show, replay.model_dump(include={"rule_set", "opening", "moves"})
    with suppress(Busy):
        if recording := solver_wins.recording(show.dealt.rules, show.dealt.cards):
            return show, recording
    sample = solver_wins.SAMPLE
    return sample, solver_wins.recording(sample.dealt.rules, sample.dealt.cards)


def _spoilt_deals(viewer: Player | None, shows: list[Show], now: datetime) -> set[str]:
    """The deals that the viewer is playing, or is new to and may have been challenged to.

    A challenge is a link, so anyone may have been sent it.
    """
    deals = {show.dealt.cards for show in shows}
    games = [show.dealt.pk for show in shows if isinstance(show.dealt, Game)]
    latest = Challenge.objects.order_by("-pk").values("pk")[:LATEST_CHALLENGES]
    sent = Challenge.objects.values_list("game__cards", flat=True)
    challenged = {*sent.filter(game__in=games), *sent.filter(pk__in=latest, game__cards__in=deals)}
    own = viewer.games.filter(cards__in=deals) if viewer else Game.objects.none()
    running = {game.cards for game in own if not game.is_over(now)}
    return running | (challenged - {game.cards for game in own})
