"""The gentle deal, a mended streak, and what comes first on Today."""

from datetime import timedelta

import pytest

from games.actions import dailies
from games.engine import deal_of
from games.models import DailyDeal, Game
from games.solver.rating import difficulty
from tests.accounts.members import submit
from tests.support.cases import SEED, WIN
from tests.support.visitors import deal_today, store_moves

GENTLE = "/api/v1/daily/gentle"


@pytest.fixture
def later(daily, clock):
    """Days pass, and each has a gentle deal whose win the tests know."""

    def advance(days):
        for _ in range(days):
            clock.now += timedelta(days=1)
            deal_today()
        DailyDeal.objects.update(gentle_seed=SEED)

    advance(0)
    return advance


def win_gently(visitor):
    return store_moves(visitor.post(GENTLE).json()["id"], WIN)


def streak(visitor):
    return visitor.get(f"/api/v1/players/{visitor.player.name}").json()["streaks"]


def test_everyone_gets_one_easy_deal_with_hints_and_no_rank(daily, ann, bob, clock):
    DailyDeal.objects.update(gentle_seed="")
    first, second = (visitor.post(GENTLE).json()["id"] for visitor in (ann, bob))
    assert ann.post(GENTLE).json()["id"] == first != second
    [(cards, kind)] = set(Game.objects.values_list("cards", "kind"))
    deal = deal_of(dailies.today(clock.now).gentle_seed)
    assert (tuple(cards.split()), kind) == (deal, "practice")
    assert deal != daily.deal
    assert difficulty(daily.rule_set, deal) <= 2
    assert ann.post(f"/api/v1/games/{first}/hint").json()["verdict"] == "winnable"


def test_a_gentle_win_keeps_a_streak_and_unlocks_no_ranked_deal(later, ann, bob):
    ann.win_daily()
    later(1)
    game = win_gently(ann)
    assert ann.get(f"/api/v1/results/{game}").json()["highlights"] == ["Your streak is 2 days."]
    assert ann.get(f"/api/v1/games/{bob.win_daily()}/replay").status_code == 403
    assert "Watch it again" in ann.get("/").text


@pytest.mark.parametrize(("days", "is_mended"), [(0, True), (6, True), (7, False)])
def test_a_missed_day_is_mended_within_a_week(later, daily, ann, days, is_mended):
    win_gently(ann)
    missed = daily.date + timedelta(days=1)
    later(2)
    win_gently(ann)
    for _ in range(days):
        later(1)
        win_gently(ann)
    assert streak(ann)["current"] == days + 1
    assert (f"/daily/{missed}/mend" in ann.get("/").text) == is_mended
    store_moves(submit(ann, f"/daily/{missed}/mend").url.rpartition("/")[2], WIN)
    assert streak(ann)["current"] == days + 1 + 2 * is_mended
    assert "Mend your streak" not in ann.get("/").text


def test_a_day_is_mended_by_the_kind_of_deal_that_one_plays(later, daily, ann, bob):
    win_gently(ann), bob.win_daily()
    later(3)
    missed = daily.date + timedelta(days=1)
    calm, again, keen = (submit(who, f"/daily/{missed}/mend").url for who in (ann, ann, bob))
    calm, again, keen = (
        Game.objects.get(public_id=url.rpartition("/")[2]) for url in (calm, again, keen)
    )
    assert (calm, calm.gentle.date, keen.daily.date) == (again, missed, missed)


def test_a_day_whose_daily_is_still_shut_is_mended_by_its_gentle_deal(later, daily, ann, clock):
    ann.start_daily()
    clock.now = daily.closes_at
    deal_today()
    store_moves(submit(ann, f"/daily/{daily.date}/mend").url.rpartition("/")[2], WIN)
    assert (Game.objects.get(outcome="won").gentle, streak(ann)["current"]) == (daily, 1)


def test_a_newcomer_is_led_gently_and_a_competitor_to_the_daily(later, ann):
    def leads():
        return ann.get("/").text.partition('large primary">')[2].partition("<")[0]

    assert leads() == "Play the gentle deal"
    ann.win_daily()
    later(1)
    assert leads() == "Play the daily"


def test_the_latest_game_that_was_begun_comes_first(daily, ann):
    begun = store_moves(ann.start_practice(seed=SEED), WIN[:1])
    untouched = ann.start_practice(seed=SEED)
    page = ann.get("/").text
    assert untouched not in page
    assert page.index(begun) < page.index("<h1>")
    store_moves(begun, ["resign"])
    assert begun not in ann.get("/").text


def test_new_game_keeps_the_last_settings(ann):
    submit(ann, "/play", rules="open", difficulty="any")
    submit(ann, "/play")
    assert [game.rules for game in Game.objects.all()] == ["open", "open"]
