"""Which puzzle comes next, what a try counts for, and who may see it."""

import io
import json
import zipfile

import pytest

from accounts import player_data
from config.upkeep import pruning
from config.upkeep.verification import verdicts
from core import limits
from games.engine import RULE_SETS
from games.models import Game
from games.puzzles import supply
from games.puzzles.levels import best_run, level_after, level_of
from games.puzzles.models import Puzzle, Try
from tests.accounts.members import log_in, refusal, sign_up, submit
from tests.games.puzzles.steps import fail, report, solve, start
from tests.support.puzzles import CLASSIC, IDLE, LINE, TRAP, offer_puzzle
from tests.support.visitors import Visitor, store_moves


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(supply, "_BATCH", 1)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_new_site_has_puzzles_at_once(ann, one_at_a_time, rules):
    game = Game.objects.get(public_id=start(ann, rules=rules))
    assert (game.kind, game.rules, game.contest) == ("puzzle", rules, None)
    assert not game.record().trail()[-1].position.hidden_cards()


def test_asking_again_skips_nothing_and_giving_up_costs(ann):
    offer_puzzle(), offer_puzzle()
    game = start(ann)
    puzzle = report(ann, game)["puzzle"]
    assert start(ann) == start(ann, rules="open") == start(ann, f"puzzles/{puzzle}") == game
    store_moves(game, ["resign"])
    assert report(ann, game)["progress"] == {"level": 960, "change": -40, "best_run": 0}
    assert report(ann, start(ann))["puzzle"] != puzzle


def test_puzzles_follow_the_level(ann):
    hard = offer_puzzle(1700)
    for grade in (850, 1700, 1700, 1700, 1200):
        offer_puzzle(grade)
    for puzzle in Puzzle.objects.filter(grade=1700).exclude(pk=hard.pk):
        solve(start(ann, f"puzzles/{puzzle.public_id}"))
    assert 1200 < level_of(ann.player) < 1240
    assert report(ann, start(ann))["grade"] == 1200


def test_a_level_settles_where_half_are_solved():
    assert abs(level_after([(1500, True), (1500, False)] * 100) - 1500) < 20


def test_help_comes_only_after_the_try_and_a_second_try_is_unrated(ann, bob):
    puzzle = offer_puzzle()
    game = start(ann)
    assert {report(ann, game)[key] for key in ("theme", "correction")} == {None}
    assert refusal(ann.post(f"/api/v1/games/{game}/hint")) == (403, "no_hints")
    assert refusal(ann.post(f"/api/v1/games/{game}/pause")) == (403, "no_pause")
    assert refusal(ann.post(f"/api/v1/games/{game}/retry", {"seq": 52})) == (409, "not_over")
    assert refusal(ann.get(f"/api/v1/games/{game}/review")) == (409, "not_over")
    told = report(ann, fail(game))
    assert (told["theme"], told["correction"]["wrong_move"]) == ("stranded", TRAP)
    assert "Ace of diamonds" in told["correction"]["reason"]
    assert report(bob, game)["progress"] is None
    again = report(ann, solve(start(ann, f"puzzles/{puzzle.public_id}")))
    assert (again["rated"], again["progress"]["level"]) == (False, 960)


def test_a_puzzle_counts_for_nothing_else(ann, daily):
    offer_puzzle(), offer_puzzle()
    game = solve(start(ann))
    store_moves(start(ann), [IDLE])
    name = ann.player.name
    profile = ann.get(f"/api/v1/players/{name}").json()
    assert (profile["rule_sets"], profile["streaks"]["best"]) == ([], 0)
    assert ann.get(f"/api/v1/players/{name}/games").json()["total"] == 0
    assert "unfinished" not in ann.get("/").text + ann.get("/play").text
    assert ann.get("/api/v1/live").json()["attempts"] == []
    assert refusal(ann.get(f"/api/v1/results/{game}")) == (404, "not_found")
    assert refusal(ann.post(f"/api/v1/games/{game}/ghost")) == (409, "no_ghost")
    assert "Puzzle solved" in ann.get(f"/games/{game}/replay").text


def test_a_run_rises_until_one_error_ends_it(ann, monkeypatch):
    monkeypatch.setattr(supply, "_CHOICES", 1)
    for grade in (1000, 850, 900, 800):
        offer_puzzle(grade)
    assert start(ann, "puzzle/run") == start(ann, "puzzle/run")
    run = [report(ann, end(start(ann, "puzzle/run"))) for end in (solve, solve, fail, solve)]
    assert [(each["step"], each["grade"]) for each in run] == [
        (1, 850),
        (2, 900),
        (3, 1000),
        (1, 800),
    ]
    assert best_run(ann.player) == 2
    assert "Your best is 2." in ann.get("/puzzles/").text


def test_the_daily_puzzle_is_everyones_for_a_day(ann, bob, clock, one_at_a_time):
    first, second = (report(each, start(each, "puzzle/daily"))["puzzle"] for each in (ann, bob))
    assert first == second
    assert not Puzzle.objects.get(public_id=first).is_on_offer
    clock.advance(days=1)
    assert report(ann, start(ann, "puzzle/daily"))["puzzle"] != first


def test_today_offers_the_daily_puzzle_until_it_is_solved(ann, daily):
    offer_puzzle(day=daily.date, is_on_offer=False)
    assert "Solve the daily puzzle" in ann.get("/").text
    fail(submit(ann, "/puzzles/daily").url.removeprefix("/games/"))
    assert "Try the daily puzzle again" in ann.get("/").text
    assert "You missed today" in ann.get("/puzzles/").text
    solve(submit(ann, "/puzzles/daily").url.removeprefix("/games/"))
    assert "the daily puzzle" not in ann.get("/").text
    assert "You have solved today" in ann.get("/puzzles/").text


def test_the_trap_is_told_only_once_the_puzzle_is_solved(ann):
    game = start(ann, f"puzzles/{offer_puzzle().public_id}")
    assert report(ann, game)["trap"] is None
    trap = report(ann, solve(game))["trap"]
    assert (trap["seq"], trap["move"], trap["cards"][0]) == (len(LINE), TRAP, "AD")
    assert trap["reason"].startswith("The Ace of diamonds has to move")


def test_the_supply_is_refilled_and_bounded_and_links_last(ann, clock, monkeypatch):
    monkeypatch.setattr(supply, "_BATCH", 2)
    monkeypatch.setattr(supply, "WANTED", 3)
    monkeypatch.setattr(supply, "MOST", 2)
    monkeypatch.setattr(supply, "RULE_SETS", {"classic": CLASSIC})
    tried, untried = offer_puzzle(), offer_puzzle()
    offer_puzzle(day=clock.now.date(), is_on_offer=False)
    start(ann, f"puzzles/{tried.public_id}")
    supply.top_up(clock.now)
    assert Puzzle.objects.filter(is_on_offer=True, pk__gt=untried.pk).count() == 2
    pruning.prune(clock.now)
    assert [ann.get(each.get_absolute_url()).status_code for each in (tried, untried)] == [200, 404]
    assert Puzzle.objects.count() == 4


def test_opening_a_link_starts_nothing(ann):
    assert "Solve this puzzle" in ann.get(offer_puzzle().get_absolute_url()).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("rate", ["puzzle", "solve"])
def test_every_way_in_has_a_limit(ann, daily, monkeypatch, rate):
    puzzle = offer_puzzle(day=daily.date, is_on_offer=False)
    game = solve(start(ann, "puzzle/daily"))
    monkeypatch.setitem(limits.RATES, rate, "1/day")
    limits.Rate(rate, "1/day").spend(ann.player.public_id)
    paths = ["puzzle", "puzzle/run", "puzzle/daily", "puzzle/mistake"]
    pages = ["", "run", "daily", "mistakes"]
    if rate == "puzzle":
        paths, pages = [*paths, f"puzzles/{puzzle.public_id}"], [*pages, puzzle.public_id]
    else:
        assert ann.get(f"/api/v1/games/{game}/puzzle").status_code == 429
    assert {ann.post(f"/api/v1/{path}").status_code for path in paths} == {429}
    assert {submit(ann, f"/puzzles/{page}").status_code for page in pages} == {429}


def test_a_guests_tries_pass_to_the_member_and_go_with_them(ann):
    path, guest = f"puzzles/{offer_puzzle().public_id}", Visitor()
    fail(start(guest, path))
    solve(start(sign_up(ann), path))
    log_in(guest)
    files = zipfile.ZipFile(io.BytesIO(ann.get("/api/v1/account/export").getvalue()))
    exported = json.loads(files.read("puzzles.json"))
    assert (exported["level"], [each["rated"] for each in exported["tries"]]) == (
        960,
        [True, False],
    )
    player_data.delete(ann.player)
    assert (Try.objects.count(), Puzzle.objects.count()) == (0, 1)


def test_a_guest_who_only_looked_at_a_puzzle_is_pruned(ann, bob, clock):
    offer_puzzle()
    start(ann), solve(start(bob))
    idle = ann.player
    clock.advance(days=400)
    assert list(player_data.idle_guests(clock.now)) == [idle]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda: Game.objects.update(ruled_seq=None), "outcome is stored as 'won'"),
        (lambda: Puzzle.objects.update(line=" ".join(LINE[:-1])), "doesn't open at"),
        (lambda: Try.objects.all().delete(), "has no puzzle"),
        (lambda: Game.objects.update(kind="practice"), "marked as a puzzle"),
    ],
)
def test_verify_finds_a_try_that_does_not_add_up(transactional_db, ann, spoil, fault):
    offer_puzzle()
    solve(start(ann))
    spoil()
    [(_, found)] = verdicts()
    assert fault in found
