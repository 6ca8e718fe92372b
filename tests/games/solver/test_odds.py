import random
from collections import Counter

import pytest

from benchmarks.coach import follow_the_odds
from benchmarks.trials import careless_record
from games.engine import RULE_SETS, Position, Record, State, deal_of
from games.solver import solve
from games.solver.layouts import fits_of, layout_of, spelled_line
from games.solver.odds import best_move, odds
from games.solver.playouts import quick_win
from games.solver.samples import Samples, unseen_along
from tests.games.solver.test_soundness import endgame
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN

CLASSIC = RULE_SETS["classic"]


def reshuffled(record, chance):
    """The same game, with the cards that it never turned in other places."""
    *_, unseen = unseen_along(record.trail())
    swap = dict(zip(sorted(unseen), chance.sample(sorted(unseen), len(unseen)), strict=True))
    return Record(record.rules, tuple(swap.get(c, c) for c in record.deal), None, record.moves)


@pytest.mark.parametrize(
    ("name", "number", "length"),
    [("classic", 0, 0), ("classic", 5, 16), ("classic", 6, 36), ("three-blind-mice", 1, 3)],
)
def test_cards_never_turned_make_no_difference(name, number, length):
    record = careless_record(RULE_SETS[name], number)
    record = Record(record.rules, record.deal, None, record.moves[:length])
    found, chance = odds(record), random.Random(1)
    assert found[0].samples > 1
    assert [odds(reshuffled(record, chance)) for _ in range(2)] == [found] * 2
    assert found[0] == best_move(record.trail())
    assert [each.chance for each in found] == sorted((each.chance for each in found), reverse=True)


def test_a_card_that_undo_turned_down_again_is_known():
    trail = Record.seeded(
        CLASSIC, "case-0", ("3S>8", "8H>10", "7C>7", "AS>1", "undo", "restart")
    ).trail()
    *_, unseen = unseen_along(trail)
    assert set(trail[-1].position.hidden_cards()) - unseen == set(trail[4].turned) != set()


def test_each_unseen_card_is_sampled_as_often_in_each_place():
    position = Position.dealt(CLASSIC, deal_of(SEED))
    layouts = Samples(CLASSIC, 0).of(position, position.hidden_cards())
    assert set(Counter(layout.piles[3] for layout in layouts).values()) == {len(layouts) // 9}


def test_with_every_card_seen_the_odds_are_the_verdicts():
    record = Record.seeded(CLASSIC, SEED, tuple(WIN[:50]))
    state = record.trail()[-1]
    truth = {m: solve(CLASSIC, state.play(m).position).verdict for m in state.legal_moves()}
    assert {each.move: each.chance for each in odds(record)} == {
        move: verdict == "winnable" for move, verdict in truth.items()
    }
    assert set(truth.values()) == {"winnable", "unwinnable"}


@pytest.mark.parametrize("number", [0, 1, 2])
def test_following_the_odds_wins_without_circling(number):
    assert follow_the_odds("classic", number)[::2] == (True, False)


def test_in_a_lost_game_the_first_moves_come_to_an_end():
    record = careless_record(CLASSIC, 11)
    trail = record.trail()[:43]
    assert solve(CLASSIC, trail[-1].position).verdict == "unwinnable"
    while best := best_move(trail):
        trail.append(trail[-1].play(best.move))
        assert len(trail) < 200
    assert len({state.position for state in trail}) == len(trail) > 43


def test_a_game_with_no_move_has_no_odds():
    assert odds(Record.seeded(CLASSIC, LOSS_SEED, tuple(LOSS))) == []
    assert odds(Record.seeded(CLASSIC, SEED, tuple(WIN))) == []
    assert odds(Record.seeded(CLASSIC, SEED, ("resign",))) == []


@pytest.mark.parametrize("name", ["classic", "three-blind-mice"])
def test_the_engine_accepts_every_quick_win(name):
    rules, chance, won = RULE_SETS[name], random.Random(3), 0
    fits = fits_of(rules)
    positions = [endgame(rules, chance) for _ in range(150)]
    positions += [s.position for n in range(20) for s in careless_record(rules, n).trail()[:-1:5]]
    for position in positions:
        layout = layout_of(fits, position)
        if line := spelled_line(fits, layout, quick_win(fits, layout)):
            assert State.at(rules, position).play_all(line).status == "won"
            won += 1
    assert won > 20
