"""What brings a player back: one next step, streaks, rewards and a result to share."""

import datetime as dt
import json
import re

import pytest

from frontend.progress_chart import chart_of
from games.models import Game
from leaderboards.profiles.rewards import REWARDS
from leaderboards.profiles.sharing import pace_strip
from leaderboards.profiles.sprints import PastAverage
from leaderboards.profiles.streaks import WonDays
from leaderboards.times import time_among
from tests.frontend.test_calm import later, win_gently  # noqa: F401
from tests.support.cases import LOSS, LOSS_SEED, SEED, WIN
from tests.support.results import add_win, day
from tests.support.visitors import store_moves


def main_buttons(visitor):
    page = re.sub(
        r"<div[^>]*\spopover.*?</form>|<dialog.*?</dialog>|<svg.*?</svg>",
        "",
        visitor.get("/").text,
        flags=re.S,
    )
    return [x.strip() for x in re.findall(r'class="button[^"]* primary[^"]*"[^>]*>([^<]*)', page)]


def result(visitor, game):
    return visitor.get(f"/api/v1/results/{game}").json()


@pytest.mark.usefixtures("later")
def test_today_has_one_main_button_at_each_step(ann):
    assert main_buttons(ann) == ["Play the gentle deal"]
    win_gently(ann)
    assert main_buttons(ann) == ["Play the daily"]
    game = ann.start_daily()
    assert main_buttons(ann) == ["Resume the daily"]
    store_moves(game, WIN)
    assert main_buttons(ann) == ["Solve the daily puzzle"]
    store_moves(ann.post("/api/v1/daily/gentle").json()["id"], WIN[:1])
    assert main_buttons(ann) == ["Resume"]


@pytest.mark.usefixtures("later")
def test_a_streak_is_announced_only_by_the_win_that_grew_it(ann):
    assert result(ann, win_gently(ann))["highlights"] == [
        "Your streak begins. Win tomorrow to keep it."
    ]
    assert result(ann, ann.win_daily())["highlights"] == []


def test_seven_days_earn_a_card_back_and_a_mark_in_the_calendar(later, ann):  # noqa: F811
    for _ in range(6):
        win_gently(ann)
        later(1)
    assert ann.get("/calendar/").text.count("Yours") == 0
    assert result(ann, win_gently(ann))["highlights"][0].startswith("7 days in a row!")
    page = ann.get("/calendar/").text
    assert (page.count("Yours"), page.count('class="stamp"'), page.count(">7 days<")) == (1, 7, 1)


@pytest.mark.parametrize(("won", "is_full"), [(27, False), (28, True)])
def test_a_full_month_earns_its_reward(clock, won, is_full):
    days = WonDays(None, dt.date(2027, 3, 1), clock.now)
    days.won = {dt.date(2027, 2, day + 1) for day in range(won)}
    assert [reward.name for reward in REWARDS if reward.is_earned(days)] == ["moon"] * is_full


def test_a_win_is_shared_in_three_lines_by_its_player_alone(daily, ann, bob):
    add_win(daily, 1000)
    game = ann.win_daily()
    title, facts, pace = result(ann, game)["share"].splitlines()
    assert (title, facts) == ("Farmer\u2019s Wife daily, 10 Mar 2027", "0:55 · 2nd of 2")
    assert len(pace) == 8
    assert result(bob, game)["share"] == ""
    assert pace_strip([20, 32, 36, 40, 44, 48, 52, 80]) == "🟧🟨🟩🟩🟩🟩🟩🟧"


@pytest.mark.usefixtures("later")
def test_a_gentle_win_shows_no_time(ann):
    game = win_gently(ann)
    assert not re.search(r"\d:\d\d", result(ann, game)["share"])
    for address in (f"/results/{game}", f"/players/{ann.player.name}"):
        assert not re.search(r">[^<]*\d:\d\d", ann.get(address).text)


@pytest.mark.usefixtures("later")
def test_a_gentle_game_is_no_challenge(ann):
    game = ann.post("/api/v1/daily/gentle").json()["id"]
    assert "Challenge a friend" not in ann.get(f"/games/{game}").text
    store_moves(game, WIN)
    assert ann.post(f"/api/v1/games/{game}/challenge").json()["code"] == "no_ghost"
    for page in (f"/games/{game}", f"/games/{game}/replay", f"/results/{game}"):
        assert "Challenge a friend" not in ann.get(page).text


def test_a_results_page_holds_the_result_and_reads_the_days_won_once(
    daily, ann, bob, django_assert_max_num_queries
):
    game = ann.win_daily()
    add_win(day(-2), 1000, ann.player)
    day(-1)
    expected = result(ann, game)
    with django_assert_max_num_queries(20) as queries:
        page = ann.get(f"/results/{game}").text
    assert sum("COALESCE" in x["sql"] and "gentle_id" in x["sql"] for x in queries) == 1
    assert json.loads(re.search('id="result"[^>]*>(.*?)</script>', page)[1]) == expected
    assert 'id="result"' not in bob.get(f"/results/{game}").text


def test_a_time_with_finish_is_no_best_time(daily, ann, bob):
    store_moves(ann.start_practice(seed=SEED), WIN, 2000)
    game = ann.start_practice(seed=SEED)
    assert bob.post(f"/api/v1/games/{game}/finish").status_code in (401, 403)
    assert ann.post(f"/api/v1/games/{game}/finish").json() == {"used_finish": True}
    store_moves(game, WIN, 1000)
    assert result(ann, game)["highlights"] == []
    profile = ann.get(f"/api/v1/players/{ann.player.name}").json()
    assert profile["rule_sets"][0]["best_ms"] == 2000 * len(WIN)


@pytest.mark.parametrize("help_", ["finish", "warning"])
def test_a_ranked_game_gets_no_finish_and_no_warning(daily, ann, help_):
    assert ann.post(f"/api/v1/games/{ann.start_daily()}/{help_}").json()["code"] == "no_hints"


def test_a_warning_counts_as_help_only_in_a_lost_position(daily, ann):
    game = ann.start_practice(seed=SEED)
    assert ann.post(f"/api/v1/games/{game}/warning").json() is None
    lost = store_moves(ann.start_practice(seed=LOSS_SEED), LOSS)
    assert ann.post(f"/api/v1/games/{lost}/warning").json()["verdict"] == "unwinnable"
    assert [each.public_id for each in Game.objects.filter(had_hints=True)] == [lost]


def test_milliseconds_show_only_where_they_break_a_tie():
    times = [61_200, 61_900, 62_000, 62_000]
    assert [time_among(ms, times) for ms in times] == ["1:01.200", "1:01.900", "1:02", "1:02"]


def test_a_chart_starts_near_its_fastest_time(clock):
    wins = [PastAverage(started_at=clock.now, time_ms=ms, form_ms=ms) for ms in (182_000, 199_000)]
    assert [ms // 1000 for ms, _ in chart_of(wins).ticks] == [180, 185, 190, 195, 200]
