from dataclasses import replace

import pytest

from benchmarks.trials import careless_record
from games.engine import RULE_SETS, Record, deal_of
from games.solver import detours, solve
from games.solver.mistakes import mistakes
from games.solver.odds import odds
from games.solver.shortest import par_line
from games.solver.studies import completed, first_findings, judged
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN

CLASSIC = RULE_SETS["classic"]


def study(record):
    return completed(record, judged(record))


def test_the_shortest_win_has_no_detour_and_a_move_there_and_back_is_one():
    line = par_line(CLASSIC, deal_of(SEED)).moves
    record = Record.seeded(CLASSIC, SEED, line)
    assert study(record).detours == ()
    at, there, back = next(
        (at, there, back)
        for at, state in enumerate(record.trail())
        for there in state.legal_moves()
        for back in state.play(there).legal_moves()
        if state.play_all([there, back]).position == state.position
    )
    found = study(replace(record, moves=(*line[:at], there, back, *line[at:]))).detours
    assert {detour.seq for detour in found} <= {at + 1, at + 2}
    assert sum(detour.cost for detour in found) == 2


def test_the_detours_of_a_win_add_up_to_its_moves_over_par():
    found = study(Record.seeded(CLASSIC, SEED, tuple(WIN)))
    assert sum(detour.cost for detour in found.detours) == len(WIN) - len(found.par.moves) > 0
    trail = Record.seeded(CLASSIC, SEED, tuple(WIN)).trail()
    for seq, _, cost, _, _, shorter in found.detours:
        assert shorter[0] != WIN[seq - 1]
        assert trail[seq - 1].play_all(shorter).status == "won"
        assert seq - 1 + len(shorter) + cost <= len(WIN)


def test_every_mistake_is_found_though_undone_and_the_game_won():
    slip = ("KH>F", "undo")
    record = Record.seeded(CLASSIC, SEED, (*WIN[:50], *slip, "KH>F", "AC>1", "restart", *WIN))
    assert mistakes(record) == (51, 53)
    assert [(each.seq, each.kind) for each in first_findings(record).slips] == [
        (51, "slip"),
        (53, "slip"),
    ]


def test_a_better_move_is_the_best_by_the_odds_and_a_risk_that_worked_is_named():
    record = careless_record(CLASSIC, 5)
    slips = judged(record).slips
    assert [slip.kind for slip in slips] == ["lucky", "lucky", "mistake"]
    for slip in slips:
        before = replace(record, moves=record.moves[: slip.seq - 1])
        assert slip.unseen > 1
        assert slip.better_move == odds(before)[0].move
        assert slip.chance < slip.better_chance
        verdict = solve(CLASSIC, record.trail()[slip.seq].position).verdict
        assert (verdict == "winnable") == (slip.kind == "lucky")


def test_a_move_with_the_best_odds_that_loses_is_bad_luck_and_no_mistake():
    record = careless_record(CLASSIC, 4)
    [slip] = judged(record).slips
    assert (slip.kind, slip.better_chance, mistakes(record)) == ("bad_luck", None, ())
    kept = record.trail()[slip.seq - 1].play(slip.better_move)
    assert solve(CLASSIC, kept.position).verdict == "winnable"


def test_a_reviews_chance_for_a_move_is_the_one_that_the_odds_give():
    record = Record.seeded(CLASSIC, LOSS_SEED, tuple(LOSS))
    slip = judged(record).slips[-1]
    given = dict(each[:2] for each in odds(replace(record, moves=record.moves[: slip.seq - 1])))
    assert slip.chance / slip.better_chance == pytest.approx(
        given[LOSS[slip.seq - 1]] / given[slip.better_move], abs=0.01
    )


def test_a_detour_is_never_charged_on_a_line_that_is_not_proved(monkeypatch):
    monkeypatch.setattr(detours, "shortened", lambda _, __, known, *___: (known, False))
    assert study(Record.seeded(CLASSIC, SEED, tuple(WIN))).detours == ()
