"""Mining and ruling, with no database."""

from collections import Counter

import pytest

from games.engine import RULE_SETS, Record
from games.solver import puzzle_rulings, solve
from games.solver.lessons import keeping_move, loss_after
from games.solver.puzzle_mining import from_mistakes, mine
from games.solver.puzzle_rulings import rule
from games.solver.search import Solution
from tests.games.puzzles.unpruned import checked, samples
from tests.support.cases import SEED, WIN
from tests.support.puzzles import CLASSIC, IDLE, LINE, RIGHT, TRAP

START = Record.seeded(CLASSIC, SEED, LINE).trail()[-1]


def test_every_verdict_of_220_puzzles_agrees_with_an_unpruned_search():
    counts = [checked(record, trap) for record, trap in samples()]
    assert len(counts) == 220
    assert all(count["wrong"] and count["solved"] for count in counts)
    assert sum(counts, Counter())["right"] > 200


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_mined_position_is_open_and_winnable_and_its_trap_loses(rules):
    seeds = [record.seed for record, _ in samples() if record.rules == rules]
    batch = mine(rules, seeds, 2)
    assert len(batch) == 2
    assert batch == mine(rules, seeds, 2)
    for found in batch:
        state = found.record.trail()[-1]
        assert not state.position.hidden_cards()
        assert solve(rules, state.position).verdict == "winnable"
        assert solve(rules, state.play(found.trap).position).verdict == "unwinnable"
        assert 200 < found.grade < 1800


def test_only_progress_solves_a_puzzle():
    rulings = [
        rule(CLASSIC, START.position, TRAP, START.play(move).position)
        for move in (TRAP, IDLE, RIGHT)
    ]
    assert rulings == ["wrong", "right", "solved"]


def test_what_the_solver_cannot_decide_is_not_called_wrong(monkeypatch):
    monkeypatch.setattr(puzzle_rulings, "decide", lambda *_: Solution("unknown", (), 0))
    assert rule(CLASSIC, START.position, TRAP, START.play(TRAP).position) == "undecided"


def test_a_lesson_gives_a_move_that_gets_on_and_the_card_that_is_stuck():
    reason = loss_after(CLASSIC, START.position, TRAP).reason
    right_move = keeping_move(CLASSIC, START.position, reason.card)
    assert (right_move, reason.card) == (RIGHT, "AD")
    assert keeping_move(CLASSIC, START.position) in (RIGHT, "KC>F")


def test_a_mistake_made_twice_is_one_puzzle_without_what_was_undone():
    moves = (WIN[0], "undo", *LINE, TRAP, "undo", TRAP)
    [found] = from_mistakes(Record.seeded(CLASSIC, SEED, moves), [55, 57])
    assert (found.record.moves, found.trap, found.theme) == (LINE, TRAP, "stranded")
