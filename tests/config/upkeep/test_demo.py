import pytest

from accounts.models import Player
from accounts.names import checked_name
from config.upkeep import demo
from config.upkeep.verification import faults_of_sums
from core.refusals import Refusal
from games.actions import deals
from games.models import ON_THE_BOARD, Game
from games.solver.rating import winnable_seeds
from leaderboards.models import Rung, Standing
from moderation.queue import queue
from tests.support.results import day


def test_the_demo_adds_marked_players_whose_logs_give_their_results(db, clock, monkeypatch):
    seeds = [str(number) for number in range(16)]
    monkeypatch.setattr(deals, "winnable_seed", lambda rules, _: winnable_seeds(rules, seeds)[0])
    monkeypatch.setattr(demo, "_SPRINTS", 5)
    days = {day(-1).pk, day(0).pk}
    assert demo.fill(clock.now, players=6, past_days=1) == (6, Game.objects.count())
    for player in Player.objects.all():
        assert player.is_simulated
        assert player.name.startswith("Simulated ")
        assert not player.has_usable_password()
        with pytest.raises(Refusal, match="begin with Simulated"):
            checked_name(player.name.upper())
    for game in Game.objects.all():
        last = game.record().trail()[-1]
        assert (last.status, last.moves) == (game.outcome, game.moves)
        assert game.entries()[-1][1] == game.time_ms <= game.elapsed_ms(clock.now)
    wins = Game.objects.filter(ON_THE_BOARD)
    assert {win.daily_id for win in wins} == days
    assert sum(row.wins for row in Standing.objects.filter(period="all")) == len(wins)
    assert Rung.objects.filter(rules="classic").count() == 4
    assert list(faults_of_sums(clock.now)) == []
    waiting = queue()
    assert [(win.held, win.reports) for win in waiting.wins] == [(False, 1), (True, 0)]
    assert len(waiting.names) == 1
    with pytest.raises(Refusal, match="demo already"):
        demo.fill(clock.now)


def test_it_refuses_a_database_that_has_a_real_game(daily, ann, clock):
    ann.start_daily()
    with pytest.raises(Refusal, match="real games"):
        demo.fill(clock.now)
    assert Player.objects.count() == 1
