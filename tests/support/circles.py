"""Games that end with only back-and-forth moves, by the engine, which sees every card."""

import random

from games.engine import State, deal_of

# Few random games end in a circle. Under `classic`, the first four of these do.
SEEDS = [f"circle-{n}" for n in (6, 49, 101, 139, *range(10, 14))]
MOVES = 90


def wander(rules, seed):
    """The moves of a game played at random, and the state after each."""
    chance, state, moves = random.Random(seed), State.start(rules, deal_of(seed)), []
    while state.status == "playing" and len(moves) < MOVES:
        moves.append(chance.choice(sorted(state.legal_moves())))
        state = state.play(moves[-1])
        yield list(moves), state


def shape(state):
    piles, face_down, reserve, foundations = state.position
    return frozenset(zip(piles, face_down, strict=True)), reserve, frozenset(foundations)


def circles(start, limit):
    """Whether every line of play can return to `start`. None if there are too many to tell."""
    states, seen, onward = [start], {shape(start)}, {}
    for state in states:
        if state.status != "playing" or (state is not start and state.turned):
            return False
        if len(states) > limit:
            return None
        after = {shape(each): each for each in map(state.play, state.legal_moves())}
        onward[shape(state)] = set(after)
        states += [each for key, each in after.items() if key not in seen]
        seen |= after.keys()
    home = {shape(start)}
    while more := {key for key in onward.keys() - home if onward[key] & home}:
        home |= more
    return home == seen
