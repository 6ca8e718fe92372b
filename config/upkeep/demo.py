"""Simulated players for a site that has none. Their games are legal, and their times made up."""

import datetime as dt
import random
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import Player
from accounts.names import SIMULATED, guest_name, key_of
from core.refusals import Refusal
from games.actions import dailies, deals
from games.actions.entries import result_of
from games.engine import RULE_SETS, Position, RuleSet, State, deal_of
from games.engine.cards import Cards
from games.engine.moves import RESIGN, UNDO
from games.kinds import SPRINT_LIMIT, Kind
from games.models import DailyDeal, Game, Move
from games.solver.layouts import fits_of, layout_of
from games.solver.search import search
from games.solver.verdicts import QUICK, solve_in_steps
from leaderboards import settling
from leaderboards.ladder import averages
from leaderboards.standings import scoring
from moderation.models import Report

PLAYERS = 40
_SPRINTS = 14
_LINES = 3
_LONGEST_LINE = 200
_SCRIPT_MS_PER_MOVE = 40


class _Habits(NamedTuple):
    player: Player
    turnout: float
    skill: float


class _Table(NamedTuple):
    """A deal, some ways to win it, and when it can be played."""

    rules: RuleSet
    deal: Cards
    lines: list[tuple[str, ...]]
    opens_at: dt.datetime
    closes_at: dt.datetime


_Played = tuple[Game, list[Move]]


def fill(
    now: dt.datetime, players: int = PLAYERS, past_days: int = dailies.PAST_DAYS
) -> tuple[int, int]:
    """Returns how many players and games it added."""
    _require_no_games()
    chance = random.Random(0)
    days = [*reversed(dailies.deal_past(now, past_days)), dailies.today(now)]
    crowd = [
        _Habits(player, chance.uniform(0.4, 1.1), chance.random())
        for player in _players(players, days[0].opens_at)
    ]
    played = [each for daily in days for each in _attempts(daily, crowd, now, chance)]
    wins = [(game, log) for game, log in played if game.outcome == Game.Outcome.WON]
    if wins:
        _hurry(*wins[-1])
    played += _practice(crowd, days[0].opens_at, now, chance)
    played += _sprints(crowd, days[0].opens_at, now, chance)
    with transaction.atomic():
        # Someone may have begun to play while the solver worked.
        _require_no_games()
        Player.objects.bulk_create(habits.player for habits in crowd)
        Game.objects.bulk_create(game for game, _ in played)
        Move.objects.bulk_create((move for _, log in played for move in log), batch_size=5000)
        if wins:
            _report(wins[0][0], crowd, now)
    settling.catch_up(now)
    scoring.catch_up()
    return len(crowd), len(played)


def _hurry(game: Game, log: list[Move]) -> None:
    """Speeds a win up to a script's pace and holds it, to populate the moderators' queue."""
    for move in log:
        game.time_ms = move.elapsed_ms = move.seq * _SCRIPT_MS_PER_MOVE
    game.bar, game.hold = Game.Bar.HELD, Game.Hold.PACE


def _report(game: Game, crowd: list[_Habits], now: dt.datetime) -> None:
    """Has another player report this win, and its player's name."""
    player = game.player
    reporter = next((each.player for each in crowd if each.player != player), None)
    about = {"player": player, "name": player.name, "reason": "A simulated report."}
    for subject in (game, None):
        Report.objects.create(reporter=reporter, game=subject, created_at=now, **about)


def _require_no_games() -> None:
    if Game.objects.filter(player__is_simulated=False).exists():
        raise Refusal(409, "not_empty", "This database has real games. Use an empty DATA_DIR.")
    if Game.objects.exists():
        raise Refusal(409, "not_empty", "This database holds the demo already.")


def _players(count: int, joined_at: dt.datetime) -> list[Player]:
    taken, players = set(Player.objects.values_list("name_key", flat=True)), list[Player]()
    while len(players) < count:
        name = f"{SIMULATED} {guest_name().partition(' ')[2]}"
        if (key := key_of(name)) not in taken:
            taken.add(key)
            marks = {"is_guest": False, "is_simulated": True, "password": make_password(None)}
            players.append(Player(name=name, name_key=key, joined_at=joined_at, **marks))
    return players


def _table(rules: RuleSet, deal: Cards, opens_at: dt.datetime, closes_at: dt.datetime) -> _Table:
    position, fits = Position.dealt(rules, deal), fits_of(rules)
    found = (search(fits, layout_of(fits, position), QUICK, seed) for seed in range(_LINES))
    lines = [each.moves for each in found if 0 < len(each.moves) <= _LONGEST_LINE]
    return _Table(
        rules, deal, lines or [solve_in_steps(rules, position).moves], opens_at, closes_at
    )


def _attempts(
    daily: DailyDeal, crowd: list[_Habits], now: dt.datetime, chance: random.Random
) -> Iterator[_Played]:
    table = _table(daily.rule_set, daily.deal, daily.opens_at, min(daily.closes_at, now))
    for habits in crowd:
        if chance.random() < habits.turnout and (played := _play(table, habits, chance, daily)):
            yield played


def _practice(
    crowd: list[_Habits], since: dt.datetime, now: dt.datetime, chance: random.Random
) -> Iterator[_Played]:
    for rules in [*RULE_SETS.values()] * 3:
        seed = deals.winnable_seed(rules, deals.SHORT_SEED)
        table = _table(rules, deal_of(seed), since, now)
        for habits in chance.sample(crowd, len(crowd) // 2):
            if played := _play(table, habits, chance):
                played[0].seed = seed
                yield played


def _sprints(
    crowd: list[_Habits], since: dt.datetime, now: dt.datetime, chance: random.Random
) -> Iterator[_Played]:
    """Simulated sprints. Unlike real ones they share deals, since solving each deal is slow."""
    for rules in RULE_SETS.values():
        is_main = rules.name == settings.DAILY_RULES
        sprinters = chance.sample(crowd, len(crowd) * 3 // 4 if is_main else len(crowd) // 5)
        for _ in range(_SPRINTS if is_main else averages.FEWEST + 1):
            seed = deals.winnable_seed(rules, deals.SECRET_SEED)
            table = _table(rules, deal_of(seed), since, now)
            for game, log in filter(None, (_play(table, each, chance) for each in sprinters)):
                if log[-1].elapsed_ms < averages.LIMIT_MS:
                    game.kind, game.seed, game.is_pending = Kind.SPRINT, seed, True
                    game.expires_at = game.started_at + SPRINT_LIMIT
                    yield game, log


def _play(
    table: _Table, habits: _Habits, chance: random.Random, daily: DailyDeal | None = None
) -> _Played | None:
    """A simulated game, or None if it would not have ended yet, as just after midnight."""
    entries = _entries(table, habits.skill, chance)
    state = State.start(table.rules, table.deal).play_all(entries)
    usual_ms = (4500 - 3300 * habits.skill) * chance.uniform(0.8, 1.3)
    game, log, elapsed_ms = Game(player=habits.player), [], 0
    for seq, move in enumerate(entries, start=1):
        elapsed_ms += settings.MIN_MS_PER_MOVE + round(usual_ms * chance.lognormvariate(-0.3, 0.7))
        log.append(Move(game=game, seq=seq, move=move, elapsed_ms=elapsed_ms))
    slack = table.closes_at - table.opens_at - dt.timedelta(milliseconds=elapsed_ms)
    result = result_of(state, entries, elapsed_ms)
    if result is None or slack < dt.timedelta(0):
        return None
    game.rules, game.cards = table.rules.name, " ".join(table.deal)
    game.started_at = table.opens_at + slack * chance.random()
    if daily:
        game.daily, game.kind, game.expires_at = daily, Kind.ATTEMPT, daily.contested_until
    for column, value in asdict(result).items():
        setattr(game, column, value)
    # Settling will check the proof, but won't hold the win for copying the solver's line.
    game.is_pending = daily is not None
    return game, log


def _entries(table: _Table, skill: float, chance: random.Random) -> list[str]:
    """A winning line with some undone moves, or the start of one and a resignation."""
    line = chance.choice(table.lines)
    if chance.random() > 0.75 + 0.24 * skill:
        line = (*line[: chance.randrange(len(line) // 2 + 1)], RESIGN)
    doubt = chance.choice([0, 0.08 * (1 - skill)])
    state, entries = State.start(table.rules, table.deal), []
    for move in line:
        if chance.random() < doubt and (moves := state.legal_moves()):
            slip = chance.choice(moves)
            if not state.play(slip).is_over:
                entries += [slip, UNDO]
        entries.append(move)
        state = state.play(move)
    return entries
