"""Before a stock is dealt, the order of the piles and the moment of the deal both matter."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from benchmarks.trials import careless_record, dealt
from games.engine import RULE_SETS, Position, Record, State
from games.engine.cards import RANKS, SUITS
from games.solver import review, solve, studies
from games.solver.bounds import work_left
from games.solver.hints import advise
from games.solver.layouts import fits_of, layout_of
from games.solver.odds import odds
from games.solver.orders import ordered_win
from games.solver.reach import dead_end
from games.solver.shortest import shortened
from tests.games.solver.test_soundness import unpruned
from tests.support.cases import SCORPION_SEED, SCORPION_WIN

SCORPION = RULE_SETS["scorpion"]


def cramped(rules, chance):
    """Two or three runs, cut up over every pile, so that Kings and the stock are short of room."""
    runs = [[rank + suit for rank in RANKS[::-1]] for suit in chance.sample(SUITS, 4)]
    kept = chance.choice([2, 3])
    stock = chance.sample([card for run in runs[:kept] for card in run], 3)
    pieces = [[]]
    for run in runs[:kept]:
        for card in run:
            if card[0] == "K" or card in stock or chance.random() < 0.1:
                pieces.append([])
            pieces[-1] += [] if card in stock else [card]
    pieces = list(filter(None, pieces))
    chance.shuffle(pieces)
    piles = [[] for _ in range(rules.pile_count)]
    for number, piece in enumerate(pieces):
        piles[number if number < len(piles) else chance.randrange(len(piles))] += piece
    chance.shuffle(piles)
    gone = tuple(map(tuple, runs[kept:]))
    position = Position(tuple(map(tuple, piles)), (0,) * len(piles), tuple(stock), gone)
    return State.at(rules, position).position


def test_verdicts_agree_with_an_unpruned_search_where_the_moment_decides():
    rules, chance, compared = replace(SCORPION, face_down=(0,) * 4), random.Random(2), Counter()
    for _ in range(400):
        position = cramped(rules, chance)
        if truth := unpruned(rules, position, 300):
            assert solve(rules, position).verdict == truth, position
            at_once = solve(rules, State.at(rules, position).play("stock").position).verdict
            is_dead = bool(dead_end(fits_of(rules), layout_of(fits_of(rules), position)))
            compared[truth, at_once, is_dead] += 1
    assert compared["winnable", "unwinnable", False] >= 5, compared
    assert compared["unwinnable", "unwinnable", False] >= 5, compared


def test_verdicts_on_real_deals_agree_with_an_unpruned_search():
    compared = Counter()
    for number in range(150):
        position = dealt(SCORPION, number)
        if truth := unpruned(SCORPION, position, 120):
            assert solve(SCORPION, position).verdict == truth, number
            compared[truth] += 1
    assert min(compared["winnable"], compared["unwinnable"]) >= 3, compared


def test_no_position_of_a_game_won_by_careless_play_is_called_lost():
    """Seven piles leave Kings short of room, so these need the most changes of order."""
    fits, tries = fits_of(SCORPION), []
    for number in range(1500):
        if not dead_end(fits, layout_of(fits, dealt(SCORPION, number))):
            trail = careless_record(SCORPION, number).trail()
            for state in trail[:40:4] if trail[-1].status == "won" else ():
                line, tried = ordered_win(fits, layout_of(fits, state.position), 10_000)
                assert line is not None, (number, state.moves)
                tries.append(tried)
    assert sum(tried > 2 for tried in tries) >= 20, Counter(tries)


def test_the_same_piles_in_another_order_can_have_another_verdict():
    piles = ["KH QH JH TH 9H 8H", "6H 4H", "AH 3H"]
    gone = tuple(tuple(rank + suit for rank in RANKS[::-1]) for suit in "CDS")
    rules, verdicts = replace(SCORPION, face_down=(0,) * 3), set()
    for order in permutations(piles):
        table = tuple(tuple(pile.split()) for pile in order)
        position = Position(table, (0,) * 3, ("7H", "5H", "2H"), gone)
        verdicts.add(verdict := solve(rules, position).verdict)
        assert verdict == unpruned(rules, position, 1000)
    assert verdicts == {"winnable", "unwinnable"}


def test_a_line_proved_shortest_is_as_short_as_any():
    rules, chance, proved = replace(SCORPION, face_down=(0,) * 4), random.Random(5), 0
    while proved < 12:
        position = cramped(rules, chance)
        if not (known := solve(rules, position).moves) or len(known) > 11:
            continue
        level, fewest = {position: State.at(rules, position)}, 0
        while not any(each.is_cleared() for each in level):
            states = [state.play(move) for state in level.values() for move in state.legal_moves()]
            level, fewest = {state.position: state for state in states}, fewest + 1
        assert work_left(fits_of(rules), layout_of(fits_of(rules), position)) <= fewest
        line = shortened(rules, position, known, 8)
        assert not line.is_shortest or len(line.moves) == fewest
        proved += line.is_shortest


@pytest.mark.parametrize("played", [0, 3, SCORPION_WIN.index("stock")])
def test_the_odds_are_the_same_whatever_the_stock_holds(played):
    record = Record.seeded(SCORPION, SCORPION_SEED, tuple(SCORPION_WIN[:played]))
    hidden = record.trail()[-1].position.hidden_cards()
    swap = dict(zip(hidden, hidden[4:] + hidden[:4], strict=True))
    other = replace(record, deal=tuple(swap.get(card, card) for card in record.deal), seed=None)
    assert odds(record) == odds(other)
    assert "stock" in [each.move for each in odds(record)]


def test_hints_win_a_deal_and_deal_the_stock_on_the_way():
    record = Record.seeded(SCORPION, SCORPION_SEED)
    line = advise(record).line
    assert "stock" in line
    assert replace(record, moves=line).trail()[-1].status == "won"


def test_a_review_can_blame_the_stock():
    lost = (careless_record(SCORPION, number) for number in range(400))
    record = next(
        replace(each, moves=("stock",))
        for each in lost
        if solve(SCORPION, (start := each.trail()[0]).position).moves
        and not solve(SCORPION, start.play("stock").position).moves
    )
    assert review(record).losing_move == 1
    study = studies.completed(record, studies.judged(record))
    assert [slip.seq for slip in study.slips] == [1]
    assert "stock" in study.par.moves


def test_deals_with_a_stock_are_soon_won_where_a_card_has_a_choice():
    rules = replace(SCORPION, builds="other-suit", runs="other-suit")
    rules = replace(rules, face_down=(2, 2, 2, 2, 0, 0, 0, 0), pile_size=6)
    verdicts = Counter(solve(rules, dealt(rules, number), 300).verdict for number in range(20))
    assert verdicts["winnable"] >= 15, verdicts
