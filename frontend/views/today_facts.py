"""What Today needs to know about a player, in two queries. Most players need no others."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, Q, Subquery

from accounts.models import Player
from friends.events.lists import coming_soon
from friends.leagues.calls import waiting_for
from games.actions.practice import may_go_on
from games.challenges.models import Match
from games.kinds import Kind
from games.models import DailyDeal, Game
from games.puzzles.levels import daily_misses, daily_solutions
from games.races.lookups import awaited_rules

LATELY = timedelta(days=14)
"""Someone who has played a daily within this time is taken to play for rank."""


class Facts(NamedTuple):
    has_notice: bool = False
    has_matches: bool = False
    has_leagues: bool = False
    is_called: bool = False
    has_won: bool = False
    puzzle_solved: bool = False
    puzzle_missed: bool = False
    is_event_soon: bool = False
    """Whether any event on the site is on or about to start."""
    awaited_rules: str | None = None


class OwnGames(NamedTuple):
    attempt: Game | None = None
    gentle_win: Game | None = None
    unfinished: tuple[Game, ...] = ()
    """Running timed games other than today's daily, and then the practice game last played."""
    plays_for_rank: bool = False

    def gentle_in_hand(self, daily: DailyDeal) -> Game | None:
        """The game last played, if it is on the day's gentle deal and that deal is not yet won."""
        games = () if self.gentle_win else self.unfinished
        return next((game for game in games if game.gentle_id == daily.pk), None)


def facts_of(player: Player | None, daily: DailyDeal, now: datetime) -> Facts:
    if player is None:
        return Facts()
    rows = Player.objects.filter(pk=player.pk).values_list(
        Exists(player.removed_names.filter(is_told=False)),
        Exists(Match.objects.filter(Q(sender=player) | Q(taker=player))),
        Exists(player.memberships.all()),
        Exists(waiting_for(player, now)),
        Exists(player.games.filter(outcome=Game.Outcome.WON).exclude(kind=Kind.PUZZLE)),
        Exists(daily_solutions(player, daily.date)),
        Exists(daily_misses(player, daily.date)),
        Exists(coming_soon(now)),
        Subquery(awaited_rules(player, now)[:1]),
    )
    return Facts(*rows.first() or ())


def own_games(player: Player | None, daily: DailyDeal, now: datetime) -> OwnGames:
    if player is None:
        return OwnGames()
    is_attempt = Q(kind=Kind.ATTEMPT, started_at__gt=now - LATELY)
    is_gentle_win = Q(gentle=daily, outcome=Game.Outcome.WON)
    games = may_go_on(player, now, also=is_attempt | is_gentle_win)
    attempts = [game for game in games if game.kind == Kind.ATTEMPT]
    attempt = next((game for game in attempts if game.daily_id == daily.pk), None)
    if attempt:
        attempt.daily = daily
    running = [game for game in games if not game.is_over(now) and game != attempt]
    timed = [game for game in running if game.terms.has_deadline]
    practice = [game for game in running if not game.terms.has_deadline]
    return OwnGames(
        attempt=attempt,
        gentle_win=next((x for x in games if x.gentle_id == daily.pk and x.outcome), None),
        unfinished=(*timed, *practice[:1]),
        plays_for_rank=bool(attempts),
    )
