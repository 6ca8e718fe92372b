"""Word of a dead end is never wrong, by the engine, which sees the face-down cards too."""

import random

from playwright.sync_api import expect

from games.engine import RULE_SETS, State, deal_of
from tests.browser.games import open_practice
from tests.browser.table import open_blank

# Few random games end in a circle. Under `classic`, the first four of these do.
SEEDS = [f"circle-{n}" for n in (6, 49, 101, 139, *range(10, 14))]
MOVES = 90
SEARCH = """async ([rules, positions, limit]) => {
  const { onlyCircles } = await import("/js/rules/circling.js");
  return positions.map((position) => {
    const search = onlyCircles(rules, position, limit ?? undefined);
    for (;;) {
      const { done, value } = search.next();
      if (done) return value;
    }
  });
}"""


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


def test_the_search_agrees_with_the_engine(visit, site):
    page = open_blank(visit(site))
    claimed = []
    for rules in RULE_SETS.values():
        games = ([state for _, state in wander(rules, seed)] for seed in SEEDS)
        states = [state for game in games for state in game[-1::-3]]
        views = [state.position.view() for state in states]
        claims = page.evaluate(SEARCH, [rules.data(), views, None])
        for state, claim in zip(states, claims, strict=True):
            allowed = [True] if claim else [False, None]
            assert circles(state, 1000 if claim else 10) in allowed, state.position
        circling = [view for view, claim in zip(views, claims, strict=True) if claim]
        assert not any(page.evaluate(SEARCH, [rules.data(), circling, 1]))
        claimed += circling
    assert len(claimed) >= 20


def test_the_table_says_when_only_back_and_forth_moves_are_left(page):
    seed, moves = next(
        (seed, moves)
        for seed in SEEDS
        for moves, state in wander(RULE_SETS["classic"], seed)
        if circles(state, 5)
    )
    open_practice(page, moves, seed)
    notice = page.locator("[data-notice]")
    expect(notice).to_have_text("Only back-and-forth moves are left. Undo, restart or resign.")
    expect(page.get_by_role("button", name="Resign and review")).to_be_visible()
    page.keyboard.press("u")
    expect(notice).to_be_empty()
