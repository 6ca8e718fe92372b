"""What the engine says, for the JavaScript tests. engine.js calls these functions by name."""

import json
import random
import sys

from games.engine import RULE_SETS, IllegalMove, State, deal_of
from tests.support import circles, typed_deals
from tests.support.cases import CASES, SEED, WIN


def _start(rules="classic", seed="case-0"):
    return State.start(RULE_SETS[rules], deal_of(seed))


def _wander(state, chance, length):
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


def _game(opening, moves):
    deal = [card for cards in (*opening.position.piles, opening.position.reserve) for card in cards]
    states = opening.trail(moves)
    return {
        "rules": opening.rules.data(),
        "opening": opening.position.view(),
        "deal": deal,
        "log": [{"move": m, "turned": s.turned} for m, s in zip(moves, states[1:], strict=True)],
        "states": [
            {
                "position": state.position.view(),
                "status": state.status,
                "moves": state.moves,
                "canUndo": state.before is not None and not state.is_over,
                "legal": state.legal_moves(),
                "progress": state.progress,
            }
            for state in states
        ],
    }


def game(moves, *deal):
    return _game(_start(*deal), moves)


def is_refused(before, moves, *deal):
    """For each of `moves`, whether it is illegal once `before` has been played."""
    state, answers = _start(*deal).play_all(before), []
    for move in moves:
        try:
            state.play(move)
        except IllegalMove:
            answers.append(True)
        else:
            answers.append(False)
    return answers


def seeded_games():
    def played(rules, n):
        opening = _start(rules, f"copy-{n}")
        return _game(opening, _wander(opening, random.Random(n), 110))

    return {rules: [played(rules, n) for n in range(12)] for rules in RULE_SETS}


def worked_cases():
    games = []
    for n, case in enumerate(CASES):
        opening, moves = _start(case["rules"], case["seed"]), case["moves"].split()
        games.append(_game(opening, moves + _wander(opening.play_all(moves), random.Random(n), 15)))
    return games


def _before_the_win():
    return _start(seed=SEED).trail(WIN)[:-1]


def _seen(state):
    return {"rules": state.rules.data(), "position": state.position.view()}


def positions_of_a_win():
    found = []
    for state in _before_the_win():
        end = state
        while collections := [move for move in end.legal_moves() if move.endswith("F")]:
            end = end.play(collections[0])
        found.append(_seen(state) | {"collectingWins": end.status == "won"})
    return found


def statuses_after(lines):
    """Plays one line from each of `positions_of_a_win`."""
    pairs = zip(_before_the_win(), lines, strict=True)
    return [state.play_all(line).status for state, line in pairs]


def _wandered():
    for rules in RULE_SETS.values():
        for seed in circles.SEEDS:
            yield from [state for _, state in circles.wander(rules, seed)][-1::-3]


def wandered_positions():
    return [_seen(state) for state in _wandered()]


def circle_verdicts(limits):
    """Searches each of `wandered_positions` as far as its limit."""
    return [circles.circles(*pair) for pair in zip(_wandered(), limits, strict=True)]


def set_out_for_scorpion():
    return [typed_deals.SCORPION_DEAL, typed_deals.SCORPION_CLEAR, typed_deals.SCORPION_UNCLEAR]


def set_out():
    return [typed_deals.DEAL, typed_deals.CLEAR, typed_deals.IN_ROWS, typed_deals.AS_IT_COMES]


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.load(sys.stdin))))
