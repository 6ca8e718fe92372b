import random
from collections import Counter

from benchmarks.trials import careless_record
from games.engine import RULE_SETS, Position, State, deal_of
from games.solver import solve
from games.solver.bounds import Budget, extras, work_left
from games.solver.layouts import fits_of, layout_of
from games.solver.shortest import par_line, shortened
from tests.games.solver.test_soundness import each_rule_set, endgame

CLASSIC = RULE_SETS["classic"]


def fewest_moves(rules, position, limit):
    """By the engine alone, breadth first. None if there is no win, or too many positions."""
    seen, queue = set(), [State.at(rules, position)]
    for state in queue:
        if state.status == "won":
            return state.moves
        piles, face_down, reserve, foundations = state.position
        key = frozenset(zip(piles, face_down, strict=True)), reserve, frozenset(foundations)
        if key not in seen and len(seen) < limit:
            seen.add(key)
            queue += map(state.play, state.legal_moves())
        elif key not in seen:
            return None
    return None


@each_rule_set
def test_a_line_that_is_called_shortest_is(rules):
    chance, fits, spares = random.Random(2), fits_of(rules), Counter()
    positions = [endgame(rules, chance) for _ in range(150)]
    positions += [s.position for n in range(40) for s in careless_record(rules, n).trail()[-7:-3]]
    for position in positions:
        if position.stock:  # test_stock.py has those, for which the order of piles counts
            position = State.at(rules, position).play("stock").position
        known = solve(rules, position, 300).moves
        if known and (fewest := fewest_moves(rules, position, 150)):
            line, is_shortest = shortened(rules, position, known, 2)
            assert (len(line), is_shortest) == (fewest, True), position
            layout = layout_of(fits, position)
            spare = fewest - work_left(fits, layout)
            assert next(extras(fits, layout, spare, Budget(10_000)), None) is not None
            spares[spare > 0] += 1
    assert min(spares[False], spares[True]) >= 2, spares


def test_a_king_on_another_card_can_leave_with_its_run():
    under, run = (
        tuple(rank + "CD"[(at + by) % 2] for at, rank in enumerate("KQJT98765432A"))
        for by in (0, 1)
    )
    gone = tuple(
        tuple(rank + "HS"[(at + by) % 2] for at, rank in enumerate("KQJT98765432A"))
        for by in (0, 1)
    )
    position = Position((under + run, *[()] * 9), (0,) * 10, (), gone)
    assert shortened(CLASSIC, position, ("KD>2", "KD>F", "KC>F"), 2) == (("KD>F", "KC>F"), True)


def test_par_is_proved_and_no_search_beats_it():
    for seed in map(str, range(12)):
        line, is_shortest = par_line(CLASSIC, deal_of(seed))
        opening = State.start(CLASSIC, deal_of(seed))
        assert (opening.play_all(line).status, is_shortest) == ("won", True)
        assert len(line) <= len(solve(CLASSIC, opening.position).moves)
