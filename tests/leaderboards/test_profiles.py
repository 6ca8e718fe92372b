import datetime as dt

import pytest

from accounts.guests import new_guest
from accounts.models import Player
from games.kinds import Kind
from games.models import Game
from leaderboards.profiles import history
from leaderboards.profiles.streaks import WonDays, streaks
from tests.support.cases import SEED, WIN
from tests.support.results import add_win, day, played_win
from tests.support.visitors import store_moves

MINUTE = 60_000
API = "/api/v1/players/Hazel"


@pytest.fixture
def hazel(ann, daily):
    player = Player.objects.create(name="Hazel", is_guest=False)
    ann.client.force_login(player)
    return player


def test_a_streak_is_alive_until_today_ends(db, clock):
    player = new_guest()
    day(-4), day(-3)
    for offset in (-7, -6, -5, -2, -1):
        add_win(day(offset), MINUTE, player)
    assert dict(streaks(player, clock.now)) == {"current": 2, "best": 3, "won_today": False}
    midnight = day().closes_at
    assert streaks(player, midnight - dt.timedelta(seconds=1)).current == 2
    assert streaks(player, midnight).current == 0
    add_win(day(), MINUTE, player)
    assert dict(streaks(player, clock.now)) == {"current": 3, "best": 3, "won_today": True}


def test_the_days_without_a_win_are_as_if_it_had_not_been(db, clock):
    player, today = new_guest(), day().date
    wins = [add_win(day(offset), MINUTE, player) for offset in range(-3, 1)]
    wins.append(add_win(day(-1), MINUTE, player, kind=Kind.PRACTICE))
    days = WonDays(player, today, clock.now)
    assert [days.without(win).streaks().current for win in wins] == [3, 2, 4, 3, 4]
    assert days.streaks().current == 4


@pytest.mark.parametrize(
    ("begun", "took", "result"),
    [(-1, 62, "won"), (7 * 24 * 60 - 1, 1, "won"), (7 * 24 * 60 - 1, 2, "late")],
)
def test_practice_counts_if_won_within_a_week_of_its_day(ann, hazel, clock, begun, took, result):
    daily = day()
    started_at = daily.closes_at + dt.timedelta(minutes=begun)
    add_win(daily, took * MINUTE, hazel, kind=Kind.PRACTICE, started_at=started_at)
    clock.advance(days=1)
    assert streaks(hazel, clock.now).current == (result == "won")
    assert ann.get(f"{API}/calendar/2027-01").json()[0] == {"date": "2027-01-06", "result": result}


def test_rates_and_times_leave_out_head_starts_barred_wins_and_untouched_games(ann, hazel):
    for offset, minutes in ((-3, 2), (-2, 9), (-1, 4)):
        add_win(day(offset), minutes * MINUTE, hazel)
    add_win(day(-4), 1, hazel, bar=Game.Bar.UNRANKED)
    add_win(day(-1), 2, hazel, kind=Kind.PRACTICE, head_start=50)
    store_moves(ann.start_daily(), WIN[:1])
    store_moves(ann.start_practice(seed=SEED), WIN[:1])
    ann.start_practice(seed=SEED)
    profile = ann.get(API).json()
    times = {"won": 3, "best_ms": 2 * MINUTE, "median_ms": 4 * MINUTE}
    assert profile["ranked"] == times | {"played": 3, "win_rate": 100}
    assert profile["rule_sets"] == [times | {"rules": "classic", "played": 4, "win_rate": 75}]
    assert [win["form_ms"] / MINUTE for win in profile["progress"]] == [2, 5.5, 4]


def test_others_get_no_practice_link_and_no_spoiler(ann, bob, hazel, daily):
    practice, attempt = store_moves(ann.start_practice(seed=SEED), WIN), ann.win_daily()

    def seen_by(visitor):
        return [(g["id"], g["viewable"]) for g in visitor.get(f"{API}/games").json()["games"]]

    assert seen_by(ann) == [(attempt, True), (practice, True)]
    assert f"/games/{practice}/replay" in ann.get("/players/Hazel").text
    assert seen_by(bob) == [(attempt, False), (None, False)]
    page = bob.get("/players/Hazel").text
    assert not [secret for secret in (practice, attempt, daily.seed) if secret in page]
    bob.win_daily()
    assert seen_by(bob) == [(attempt, True), (None, False)]


@pytest.mark.parametrize(
    "path",
    [
        "/players/{}",
        "/api/v1/players/{}",
        "/api/v1/players/{}/games",
        "/api/v1/players/{}/calendar/month",
    ],
)
def test_a_banned_player_is_as_unknown_as_nobody(bob, hazel, path):
    assert bob.get(path.format("HAZEL")).status_code == 200
    Player.objects.update(is_active=False)
    assert {bob.get(path.format(name)).status_code for name in ("Hazel", "Nobody", "%00")} == {404}


def test_the_history_turns_its_pages(bob, hazel, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    ids = [add_win(day(offset), MINUTE, hazel).public_id for offset in (-9, -2, -1)]
    pages = [bob.get(f"{API}/games", page=page).json()["games"] for page in (1, 2, 10**30)]
    assert [[game["id"] for game in page] for page in pages] == [[ids[2], ids[1]], [ids[0]], []]
    assert ids[0] in bob.get("/players/Hazel", page=2).text
    for query in ({"page": 3}, {"page": "x"}):
        assert bob.get("/players/Hazel", **query).status_code == 404


@pytest.mark.parametrize("wins", [2, 30])
def test_the_page_makes_a_fixed_number_of_queries(bob, hazel, wins, django_assert_num_queries):
    for offset in range(-wins, 0):
        played_win(day(offset), hazel)
    with django_assert_num_queries(14):
        assert f"Times of the last {min(wins, 20)} wins" in bob.get("/players/Hazel").text
