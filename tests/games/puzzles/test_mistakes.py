"""Positions that come back."""

from accounts import player_data
from games import solving
from games.puzzles import mistakes
from games.puzzles.models import Puzzle
from tests.accounts.members import refusal, submit
from tests.games.puzzles.steps import fail, report, solve, start
from tests.games.test_hints_and_reviews import jam
from tests.support.cases import SEED, WIN
from tests.support.puzzles import IDLE, LINE, SLIP, TRAP, offer_puzzle
from tests.support.visitors import store_moves

MISTAKE = "puzzle/mistake"
NONE = (409, "no_mistakes")


def ask(visitor):
    return refusal(visitor.post(f"/api/v1/{MISTAKE}"))


def test_a_mistake_comes_back_until_it_is_put_right(ann, clock):
    store_moves(ann.start_practice(seed=SEED), SLIP)
    assert "one game of yours" in ann.get("/puzzles/mistakes").text
    told = report(ann, fail(start(ann, MISTAKE)))
    assert (told["rated"], told["correction"]["seq"]) == (False, len(LINE))
    # With the answer just seen, this proves nothing.
    solve(start(ann, f"puzzles/{told['puzzle']}"))
    assert ask(ann) == NONE
    assert "comes back within an hour" in ann.get("/puzzles/mistakes").text
    clock.advance(hours=1)
    assert "One position is waiting" in ann.get("/puzzles/mistakes").text
    assert report(ann, solve(start(ann, MISTAKE)))["puzzle"] == told["puzzle"]
    assert ask(ann) == NONE
    assert submit(ann, "/puzzles/mistakes").url == "/puzzles/mistakes"
    assert "nothing to put right" in ann.get("/puzzles/mistakes").text
    player_data.delete(ann.player)
    assert not Puzzle.objects.exists()


def test_a_mistake_made_in_two_games_is_served_once(ann):
    for _ in range(2):
        store_moves(ann.start_practice(seed=SEED), [*LINE, TRAP, "resign"])
    fail(start(ann, MISTAKE))
    assert (ask(ann), Puzzle.objects.count()) == (NONE, 1)


def test_a_position_is_not_served_twice_running_though_two_puzzles_have_it(ann):
    for _ in range(2):
        fail(start(ann, f"puzzles/{offer_puzzle().public_id}"))
    solve(start(ann, MISTAKE))
    assert ask(ann) == NONE


def test_failed_puzzles_come_back_in_turn(ann):
    first, second = (offer_puzzle().public_id for _ in range(2))
    third = offer_puzzle(line=" ".join([*LINE, IDLE])).public_id
    for puzzle, end in ((first, fail), (second, solve), (third, fail)):
        end(start(ann, f"puzzles/{puzzle}"))
    met = [report(ann, end(start(ann, MISTAKE)))["puzzle"] for end in (fail, solve, solve)]
    assert (met, ask(ann)) == ([first, third, first], NONE)


def test_a_pasted_records_mistakes_are_not_the_players(ann):
    game = ann.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(SLIP[:54])}")
    store_moves(game, WIN[52:])
    assert ask(ann) == NONE


def test_a_game_that_was_left_is_searched_and_again_when_it_ends(ann, clock):
    game = store_moves(ann.start_practice(seed=SEED), [*LINE, TRAP])
    assert ask(ann) == NONE
    clock.advance(hours=2)
    solve(start(ann, MISTAKE))
    store_moves(game, ["resign"])
    assert len(mistakes.unsearched(ann.player, clock.now)) == 1
    assert (ask(ann), Puzzle.objects.count()) == (NONE, 1)


def test_a_lost_daily_keeps_its_mistakes_while_it_is_contested(ann, daily, clock):
    store_moves(ann.start_daily(), [*LINE, TRAP, "resign"])
    assert ask(ann) == NONE
    assert "nothing to put right" in ann.get("/puzzles/mistakes").text
    clock.now = daily.contested_until
    solve(start(ann, MISTAKE))
    assert ann.get(f"/api/v1/players/{ann.player.name}").json()["streaks"]["best"] == 0


def test_a_winners_mistake_spoils_the_daily_for_nobody(ann, bob, daily):
    store_moves(ann.start_daily(), SLIP)
    game = fail(start(ann, MISTAKE))
    puzzle = report(ann, game)["puzzle"]
    assert ann.get(f"/api/v1/games/{game}/replay").json()["seed"] is None
    for path in ("", "/replay", "/review"):
        assert bob.get(f"/games/{game}{path}").status_code == 403
    for path in ("puzzle", "replay", "record", "review"):
        assert refusal(bob.get(f"/api/v1/games/{game}/{path}")) == (403, "spoiler")
    assert refusal(bob.post(f"/api/v1/puzzles/{puzzle}")) == (404, "not_found")
    assert bob.get(f"/puzzles/{puzzle}").status_code == 404
    assert submit(bob, f"/puzzles/{puzzle}").status_code == 404
    assert ask(bob) == NONE


def test_a_second_try_that_was_left_counts_when_it_comes_back_as_a_mistake(ann):
    puzzle = offer_puzzle().public_id
    fail(start(ann, f"puzzles/{puzzle}"))
    start(ann, f"puzzles/{puzzle}")
    solve(start(ann, MISTAKE))
    assert ask(ann) == NONE


def test_a_busy_solver_keeps_back_no_mistake_that_is_waiting(ann, monkeypatch):
    puzzle = offer_puzzle().public_id
    store_moves(ann.start_practice(seed=SEED), SLIP)
    with monkeypatch.context() as patched:
        patched.setattr(solving.SLOW.pool, "run", jam)
        assert ask(ann) == (503, "busy")
    fail(start(ann, f"puzzles/{puzzle}"))
    monkeypatch.setattr(solving.SLOW.pool, "run", jam)
    assert report(ann, start(ann, MISTAKE))["puzzle"] == puzzle


def test_a_solved_try_is_reviewed_as_won_and_not_as_a_whole_game(ann):
    game = solve(start(ann, f"puzzles/{offer_puzzle().public_id}"))
    review = ann.get(f"/api/v1/games/{game}/review").json()
    assert review["highlights"] == [{"seq": None, "text": "No move gave up the win."}]
    assert "data-summary" not in ann.get(f"/games/{game}/review").text
