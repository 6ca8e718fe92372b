"""The browser's copy of the rules must agree with the engine's."""

import json
import random

import pytest

from games.engine import RULE_SETS, IllegalMove, State, deal_of
from tests.browser.table import open_blank
from tests.support.cases import CASES, SEED, WIN

FOLD = """async ([rules, opening, log]) => {
  const { fold } = await import("/js/rules/log.js");
  const { legalMoves, progress, refusal } = await import("/js/rules/moves.js");
  const deck = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const all = deck.flatMap((card) => [1,2,3,4,5,6,7,8,9,10,"F"].map((to) => `${card}>${to}`));
  return JSON.stringify(fold(rules, opening, log).map((game, i) => ({
    position: game.position,
    status: game.status,
    moves: game.moves,
    canUndo: game.canUndo,
    redo: game.redo,
    lastMove: game.lastMove,
    legal: legalMoves(rules, game.position).sort(),
    progress: progress(rules, game.position),
    accepted: i % 5 ? null : all.filter((move) => !refusal(rules, game.position, move)).sort(),
  })));
}"""

CALL = """async ([name, ...args]) => (await import("/js/rules/moves.js"))[name](...args)"""

CLASSIC = RULE_SETS["classic"]
TURNS_A_KING = ["3S>8", "8H>10", "7C>7", "AS>1"]


@pytest.fixture
def page(visit, site):
    return open_blank(visit(site))


def start(rules=CLASSIC, seed="case-0"):
    return State.start(rules, deal_of(seed))


def folded(page, opening, log):
    return json.loads(page.evaluate(FOLD, [opening.rules.data(), opening.position.view(), log]))


def log_of(opening, moves):
    states = opening.trail(moves)[1:]
    return [{"move": m, "turned": list(s.turned)} for m, s in zip(moves, states, strict=True)]


def assert_agreement(page, opening, moves):
    copies = folded(page, opening, log_of(opening, moves))
    for n, (state, copy) in enumerate(zip(opening.trail(moves), copies, strict=True)):
        expected = {
            "position": state.position.view(),
            "status": state.status,
            "moves": state.moves,
            "canUndo": state.before is not None and not state.is_over,
            "legal": state.legal_moves(),
            "progress": state.progress,
        }
        assert {key: copy[key] for key in expected} == expected, moves[:n]
        assert copy["accepted"] in (None, copy["legal"]), moves[:n]


def wander(state, chance, length):
    """Mostly the move that makes most progress, so that games get as far as collecting runs."""
    moves = []
    while len(moves) < length and not state.is_over:
        legal, roll = state.legal_moves(), chance.random()
        if state.before and (not legal or roll < 0.06):
            move = "restart" if roll < 0.003 else "undo"
        elif not legal:
            break
        elif roll < 0.3:
            move = chance.choice(legal)
        else:
            scores = {each: state.play(each).progress + chance.random() for each in legal}
            move = max(scores, key=scores.get)
        moves.append(move)
        state = state.play(move)
    return moves


@pytest.mark.parametrize("name", RULE_SETS)
def test_seeded_games_give_the_same_positions_moves_status_and_progress(page, name):
    for n in range(12):
        opening = start(RULE_SETS[name], f"copy-{n}")
        assert_agreement(page, opening, wander(opening, random.Random(n), 110))


def test_the_worked_cases_and_play_onward_from_them_agree(page):
    for n, case in enumerate(CASES):
        opening, moves = start(RULE_SETS[case["rules"]], case["seed"]), case["moves"].split()
        onward = wander(opening.play_all(moves), random.Random(n), 15)
        assert_agreement(page, opening, moves + onward)


def test_an_uncovered_card_stays_face_down_until_the_server_names_it(page):
    last = folded(page, start(), [{"move": move} for move in TURNS_A_KING])[-1]
    assert last["position"]["piles"][1] == ["??", "??", "??"]
    assert last["status"] == "playing"


@pytest.mark.parametrize("again", [["undo", "AS>1"], ["restart", *TURNS_A_KING]])
def test_a_card_seen_before_turns_up_without_the_server(page, again):
    log = log_of(start(), TURNS_A_KING) + [{"move": move} for move in again]
    assert folded(page, start(), log)[-1]["position"]["piles"][1] == ["??", "??", "KC"]


def test_redo_retraces_undone_moves_until_another_move_is_made(page):
    moves = ["3S>8", "8H>10", "undo", "undo", "3S>8", "8H>10", "undo", "undo"]
    other = next(move for move in start().legal_moves() if move != "3S>8")
    games = folded(page, start(), log_of(start(), [*moves, other]))
    redos = [None, None, None, "8H>10", "3S>8", "8H>10", None, "8H>10", "3S>8", None]
    assert [game["redo"] for game in games] == redos
    assert [game["lastMove"] for game in games[2:5]] == ["8H>10", "3S>8", None]


def test_collections_are_offered_as_a_win_exactly_when_they_alone_win(page):
    offers = 0
    for state in start(seed=SEED).trail(WIN)[:-1]:
        offered = page.evaluate(CALL, ["winningCollections", CLASSIC.data(), state.position.view()])
        end = state
        while collections := [move for move in end.legal_moves() if move.endswith("F")]:
            end = end.play(collections[0])
        assert bool(offered) == (end.status == "won")
        if offered:
            assert state.play_all(offered).status == "won"
            offers += 1
    assert offers


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H>10", "A 7 of hearts can't go on an 8 of hearts."),
        ("7H>1", "Nothing goes on an Ace."),
        ("7H>4", "Only a King fills an empty pile."),
        ("6C>7", "Only the reserve's top card plays."),
        ("KH>F", "Only a finished run, King down to Ace, goes to a foundation."),
    ],
)
def test_a_refusal_says_why(page, move, reason):
    state = start().play_all(TURNS_A_KING)
    with pytest.raises(IllegalMove):
        state.play(move)
    assert page.evaluate(CALL, ["refusal", CLASSIC.data(), state.position.view(), move]) == reason
