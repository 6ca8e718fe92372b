"""A wrong "unwinnable" is the worst that the solver can do, so it is checked against the engine."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.trials import careless_record
from games.engine import RULE_SETS, Position, State, deal_of
from games.engine.cards import RANKS, SUITS
from games.solver import orders, solve
from games.solver.layouts import after, fits_of, identity, layout_of, spelled, steps
from games.solver.reach import dead_end
from games.solver.search import search
from games.solver.targets import runs_short, shortage

each_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def endgame(rules, chance):
    """Four finished runs, of which one or two are cut up and strewn over the table."""
    while True:
        suits = [list(SUITS)]
        for _ in RANKS[1:]:
            order = suits[-1] if rules.runs == "same-suit" else chance.sample(SUITS, 4)
            while rules.runs == "other-suit" and any(map(str.__eq__, order, suits[-1])):
                order = chance.sample(SUITS, 4)
            suits.append(order)
        columns = [
            [rank + suit for suit in order] for rank, order in zip(RANKS[::-1], suits, strict=True)
        ]
        runs = [list(run) for run in zip(*columns, strict=True)]
        kept = chance.choice([1, 1, 2])
        # Swapping cards between runs can leave a table that only take-backs will mend.
        if rules.runs == "other-suit":
            at = chance.randrange(13)
            runs[0][at:], runs[3][at:] = runs[3][at:], runs[0][at:]
            if at and runs[3][at] not in rules.followers[runs[3][at - 1]]:
                continue
        pieces = []
        for run in runs[:kept]:
            cuts = [0, *sorted(chance.sample(range(1, 13), chance.choice([1, 2, 3, 5, 12]))), 13]
            pieces += [run[start:end] for start, end in pairwise(cuts)]
        chance.shuffle(pieces)
        reserve = tuple(pieces[0].pop() for _ in range(min(len(pieces[0]), chance.randrange(3))))
        if rules.has_stock:
            pieces[0] += reserve
            size = rules.reserve_size if chance.random() < 0.8 else 0
            reserve = tuple(chance.choice([*filter(None, pieces)]).pop() for _ in range(size))
        piles = [[] for _ in range(rules.pile_count)]
        for piece in pieces:
            piles[chance.randrange(4 if len(pieces) < 13 else len(piles))] += piece
        face_down = tuple(
            chance.randint(0, min(most, len(pile) - 1)) if pile else 0
            for pile, most in zip(piles, rules.face_down, strict=True)
        )
        position = Position(
            tuple(map(tuple, piles)), face_down, reserve, tuple(map(tuple, runs[kept:]))
        )
        state = State.at(rules, position)
        if not (rules.collects_itself and any(move.endswith("F") for move in state.legal_moves())):
            return state.position


def unpruned(rules, position, limit):
    """Every legal move of the engine from every position. None if there are too many."""
    seen, queue = set(), [State.at(rules, position)]
    while queue:
        state = queue.pop() if rules.has_stock else queue.pop(0)
        if state.status == "won":
            return "winnable"
        piles, face_down, reserve, foundations = state.position
        table = tuple(zip(piles, face_down, strict=True))
        dealt_on = table[: len(reserve)] if rules.has_stock else ()
        key = dealt_on, frozenset(table), reserve, frozenset(foundations)
        if key not in seen:
            if len(seen) == limit:
                return None
            seen.add(key)
            queue += map(state.play, state.legal_moves())
    return "unwinnable"


# No rule set has both a stock and a choice of cards to build on.
CHOOSY_STOCK = replace(RULE_SETS["scorpion"], builds="other-suit", runs="other-suit")


@pytest.mark.parametrize("rules", [*RULE_SETS.values(), CHOOSY_STOCK], ids=[*RULE_SETS, "choosy"])
def test_verdicts_on_endgames_agree_with_an_unpruned_search(rules):
    chance, compared = random.Random(1), Counter()
    for _ in range(120):
        position = endgame(rules, chance)
        if truth := unpruned(rules, position, 100):
            assert solve(rules, position).verdict == truth, position
            compared[truth] += 1
    assert min(compared["winnable"], compared["unwinnable"]) >= 5, compared


@each_rule_set
@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(seed=st.integers(0, 10**9))
def test_no_position_that_was_played_on_to_a_win_is_called_dead(rules, seed):
    """Wandering first brings in runs that are collected and taken back again."""
    chance, fits = random.Random(seed), fits_of(rules)
    state = State.at(rules, endgame(rules, chance))
    won = []
    for _ in range(6):
        line = solve(rules, state.position, 300).moves
        if not line:
            break
        trail = state.trail(line)
        won += trail[:-1]
        state = chance.choice(trail[:-1])
        for _ in range(chance.randrange(8)):
            if state.status == "playing":
                state = state.play(chance.choice(state.legal_moves()))
    for state in won:
        layout = layout_of(fits, state.position)
        assert dead_end(fits, layout) is None
    for state in won[::4]:
        assert shortage(fits, layout_of(fits, state.position)) is None
        assert not runs_short(fits, layout_of(fits, state.position), 500)[0]


@each_rule_set
@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(seed=st.integers(0, 10**9), from_the_deal=st.booleans())
def test_the_solvers_moves_are_the_engines(rules, seed, from_the_deal):
    chance, fits = random.Random(seed), fits_of(rules)
    dealt = Position.dealt(rules, deal_of(str(seed)))
    state = State.at(rules, dealt if from_the_deal else endgame(rules, chance))
    for _ in range(30):
        layout = layout_of(fits, state.position)
        engines = {move: layout_of(fits, state.play(move).position) for move in state.legal_moves()}
        ours = {spelled(layout, step): after(fits, layout, step) for step in steps(fits, layout)}
        assert ours.items() <= engines.items()
        assert {*map(identity, engines.values())} <= {
            identity(layout),
            *map(identity, ours.values()),
        }
        if not engines:
            break
        state = state.play(chance.choice(sorted(engines)))


def test_a_win_that_needs_a_whole_run_taken_back_is_found():
    """Only hearts are left, and none of them takes another."""
    piles = [("KH", "AH"), ("QH", "2H"), ("JH", "3H"), *((rank + "H",) for rank in "456789T")]
    runs = tuple(
        tuple(rank + "CDS"[(start + at) % 3] for at, rank in enumerate(RANKS[::-1]))
        for start in range(3)
    )
    solution = solve(RULE_SETS["classic"], Position(tuple(piles), (0,) * 10, (), runs))
    assert solution.verdict == "winnable"
    assert sum(move.endswith("F") for move in solution.moves) >= 2


def test_counting_all_ranks_refutes_only_lost_positions_and_some_that_one_rank_does_not():
    rules, found = RULE_SETS["classic"], Counter()
    fits = fits_of(rules)
    for number in range(60):
        for state in careless_record(rules, number).trail()[20:55:3]:
            layout = layout_of(fits, state.position)
            if dead_end(fits, layout) is None and runs_short(fits, layout, 500)[0]:
                # So short a search counts no targets.
                assert search(fits, layout, 300).verdict != "winnable"
                found[shortage(fits, layout) is None] += 1
    assert found[True], found


@pytest.mark.parametrize("name", ["three-blind-mice", "scorpion"])
def test_trying_orders_agrees_with_a_search_through_positions(name, monkeypatch):
    rules, chance, compared = RULE_SETS[name], random.Random(4), Counter()
    fits = fits_of(rules)
    positions = [endgame(rules, chance) for _ in range(600)]
    positions += [s.position for n in range(150) for s in careless_record(rules, n).trail()[15::4]]
    monkeypatch.setattr(orders, "applies", lambda *_: False)
    for position in positions:
        layout = layout_of(fits, position)
        if position.stock or dead_end(fits, layout):
            continue
        if (truth := search(fits, layout, 250).verdict) == "unknown":
            continue
        line, tried = orders.ordered_win(fits, layout, 1000)
        assert (line is not None, tried <= 1000) == (truth == "winnable", True), position
        compared[truth, tried > 1] += 1
    assert min(compared["winnable", True], compared["unwinnable", True]) > 0, compared
