import datetime as dt
import random

from accounts import player_data
from accounts.guests import new_guest
from config.upkeep.verification import faults_of_sums
from leaderboards import settling
from leaderboards.ladder import tables
from leaderboards.models import Rung
from tests.accounts.members import log_in, sign_up
from tests.moderation.test_moderation import QUEUE, decide, member, undo
from tests.support.cases import WIN
from tests.support.results import add_sprint
from tests.support.sockets import call
from tests.support.visitors import store_moves

LADDER = "/api/v1/leaderboards/ladder"


def sprint(player, *seconds, **columns):
    """Oldest first, an hour apart."""
    return [
        add_sprint(player, 1000 * each, dt.timedelta(hours=len(seconds) - at), **columns)
        for at, each in enumerate(seconds)
    ]


def averages(visitor, **query):
    return [(x["average_ms"], x["sprints"]) for x in visitor.get(LADDER, **query).json()["entries"]]


def test_the_average_is_of_the_latest_twelve_without_the_best_and_the_worst(ann):
    player = member("Hazel").player
    games = sprint(player, 1, 2, 100, 50, 700, 110, 120, 130, 140, 150, 160, 170, 180, 191)
    assert ann.get(LADDER).json()["entries"] == [
        {
            "rank": 1,
            "name": "Hazel",
            "guest": False,
            "average_ms": 145_100,
            "best_ms": 50_000,
            "best_game": games[3].public_id,
            "sprints": 12,
        }
    ]
    assert averages(ann, rules="open") == []
    [sprinting] = ann.get("/api/v1/players/Hazel").json()["sprints"]
    assert (sprinting["best"]["time_ms"], sprinting["best_average_ms"]) == (1000, 50_667)
    assert sprinting["averages"][-1]["form_ms"] == sprinting["form"]["average_ms"] == 145_100
    page = ann.get("/players/Hazel").text
    assert all(f"/games/{game.public_id}/replay" in page for game in games[2:])


def test_giving_up_or_running_out_counts_as_fifteen_minutes(ann, clock):
    store_moves(ann.start_sprint(), ["resign"])
    sprint(ann.player, 60, 90, 120)
    ann.start_sprint()
    assert averages(ann) == []
    clock.advance(minutes=15)
    assert averages(ann) == [((90 + 120 + 900) * 1000 // 3, 5)]


def test_sprints_stop_counting_after_thirty_days(ann, clock):
    sprint(new_guest(), 10, 20, 30, 40, 50, 60)
    clock.advance(days=30, hours=-6, seconds=-1)
    assert averages(ann) == [(35_000, 6)]
    clock.advance(seconds=1)
    assert averages(ann) == [(40_000, 5)]
    clock.advance(hours=1)
    assert ann.get(LADDER).json()["total"] == 0


def test_ranks_and_pages_agree_with_a_plain_count(ann, clock, monkeypatch):
    monkeypatch.setattr(tables, "PAGE_SIZE", 4)
    chance, players = random.Random(1), [new_guest() for _ in range(14)]
    for _ in range(2):
        for player in players:
            ms = 60_000 + 400 * chance.randrange(8)
            for _ in range(5):
                add_sprint(player, ms)
        settling.catch_up(clock.now)
    player_data.delete(players.pop())
    every = sorted(Rung.objects.values_list("average_ms", flat=True))
    pages = [ann.get(LADDER, page=page).json() for page in range(1, 6)]
    ranks = [entry["rank"] for page in pages for entry in page["entries"]]
    assert ranks == [1 + every.index(ms) for ms in every]
    assert (pages[0]["total"], pages[0]["pages"]) == (13, 4)
    for player in players:
        own = tables.viewed_ladder("classic", player).me
        assert own.rank == 1 + every.index(own.average_ms)
    assert list(faults_of_sums(clock.now)) == []
    Rung.objects.filter(player=players[0]).update(average_ms=1)
    assert len(list(faults_of_sums(clock.now))) == 2


def test_moderation_covers_sprints(ann, settings, clock):
    settings.MIN_MS_PER_MOVE, mod = 250, member("Warden", is_staff=True)
    hurried = ann.win_sprint(ms_per_move=10)
    games = sprint(ann.player, 60, 70, 80, 90)
    assert (averages(ann), ann.get(f"/api/v1/results/{hurried}").json()["held"]) == ([], True)
    assert [(win["kind"], win["hold"]) for win in mod.get(QUEUE).json()["wins"]] == [
        ("sprint", "pace")
    ]
    assert "Approve" in mod.get("/admin/case/", game=hurried).text
    decide(mod, "approve", game=hurried)
    assert averages(ann) == [(70_000, 5)]
    assert mod.post("/api/v1/reports", {"game": games[0].public_id}).json() == {"new": True}
    ann.start_sprint()
    for action, subject in (("unrank", {"game": games[0].public_id}), ("ban", {"game": hurried})):
        decision = decide(mod, action, **subject)
        assert averages(mod) == []
        undo(mod, decision)
        assert averages(mod) == [(70_000, 5)]
    assert list(faults_of_sums(clock.now)) == []


def test_a_merge_takes_the_guest_off_the_ladder_and_leaves_the_average_alone(ann, bob):
    sign_up(ann)
    sprint(ann.player, 60, 70, 80, 90, 100)
    bob.start_practice(seed="1")
    sprint(bob.player, 10, 20, 30, 40, 50)
    assert averages(ann) == [(30_000, 5), (80_000, 5)]
    log_in(bob)
    ladder = ann.get(LADDER).json()
    assert (ladder["total"], ladder["me"]["average_ms"], ladder["me"]["sprints"]) == (1, 80_000, 5)


def test_a_result_tells_of_a_best_the_average_and_the_places_gained(ann, bob):
    for seconds in (100, 105):
        sprint(new_guest(), *[seconds] * 5)
    ann.start_practice(seed="1")
    sprint(ann.player, 80, 110, 110, 110, 200)
    game = ann.win_sprint(ms_per_move=1000)
    assert ann.get(f"/api/v1/results/{game}").json()["highlights"] == [
        f"A personal best, by 0:{80 - len(WIN)}.",
        "Your average is 1:42, 2nd on the ladder.",
        "You gained a place.",
    ]
    assert bob.get(f"/api/v1/results/{game}").json()["highlights"] == []
    first = bob.get(f"/api/v1/results/{bob.win_sprint()}").json()
    assert first["highlights"] == ["4 more sprints put you on the ladder."]


async def test_it_is_live_and_a_league_has_its_own(dial, ann, bob, clock):
    league = (await call(ann.post, "/api/v1/leagues", {"name": "Barn"})).json()["id"]
    everyone = await dial("/ws/leaderboards/ladder?rules=classic")
    members = await dial(f"/ws/leagues/{league}/ladder", ann)
    assert (await dial(f"/ws/leagues/{league}/ladder", bob)).first["code"] == "not_found"

    def play():
        sprint(new_guest(), *[50] * 5), sprint(ann.player, *[60] * 5)
        settling.catch_up(clock.now)

    await call(play)
    assert [entry["average_ms"] for entry in (await everyone.hear())["entries"]] == [50_000, 60_000]
    assert [entry["average_ms"] for entry in (await members.hear())["entries"]] == [60_000]
    assert (await call(ann.get, f"/api/v1/leagues/{league}/ladder")).json()["me"]["rank"] == 1
    assert (await call(bob.get, f"/leagues/{league}/ladder")).status_code == 404


def test_getting_a_slow_win_held_does_not_skip_it(ann):
    ann.start_practice(seed="1")
    sprint(ann.player, 60, 70, 80, 90, 100)
    add_sprint(ann.player, 400_000, bar="held")
    assert averages(ann) == [(85_000, 6)]
