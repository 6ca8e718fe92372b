import csv
import datetime as dt
import random
from collections import defaultdict

import pytest
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from accounts import player_data
from accounts.guests import new_guest
from accounts.models import Player
from config.upkeep.verification import faults_of_sums
from core import limits
from games.kinds import Kind
from games.models import ON_THE_BOARD, DailyDeal, Game
from leaderboards.daily import ranks
from leaderboards.models import Standing, Tally
from leaderboards.spreadsheets import ranked_csv
from leaderboards.standings import faults, points, scoring
from tests.support.results import add_win, day

STANDINGS = "/api/v1/leaderboards/standings"


def from_scratch():
    days = defaultdict(list)
    wins = list(Game.objects.filter(ON_THE_BOARD).select_related("daily"))
    for win in wins:
        rank = 1 + sum(each.daily == win.daily and each.time_ms < win.time_ms for each in wins)
        for period in points.periods_of(win.daily.date):
            days[period, win.player_id].append(points.points_for(rank))
    return {(*key, points.total_of(key[0], each), len(each)) for key, each in days.items()}


@pytest.mark.parametrize("seed", range(2))
def test_standings_kept_step_by_step_equal_those_from_scratch(db, clock, monkeypatch, seed):
    for module in (points, scoring):
        monkeypatch.setattr(module, "TIERS", ((1, 100), (2, 80), (4, 60)))
    chance = random.Random(seed)
    dailies, players = [day(offset) for offset in (0, 1, 5)], [new_guest() for _ in range(14)]
    for _ in range(70):
        daily, player, luck = chance.choice(dailies), chance.choice(players), chance.random()
        own = player.games.filter(daily=daily, kind=Kind.ATTEMPT)
        if luck < 0.04:
            players.remove(player)
            player_data.merge(player, chance.choice(players))
        elif luck < 0.07:
            players.remove(player)
            player_data.delete(player)
        elif own:
            scoring.withdraw(own)
            own.update(bar=chance.choice(["", "unranked"]))
        else:
            add_win(daily, chance.randrange(8), player)
        for each in DailyDeal.objects.all():
            assert ranks.count(each) == ranks.wins(each).count()
        if chance.random() < 0.5:
            scoring.catch_up()
            kept = Standing.objects.values_list("period", "player", "points", "wins")
            assert set(kept) == from_scratch()
        assert [*faults.faults_of_points(), *faults.faults_of_standings()] == []


def test_a_win_that_leaves_before_it_is_scored_gives_back_the_places_it_took(daily):
    wins = [add_win(daily, time_ms) for time_ms in (1000, 2000)]
    scoring.catch_up()
    # As in a backlog, where the scorer has reached only one of two new wins.
    fastest, slowest = add_win(daily, 500), add_win(daily, 3000)
    scoring.restate(scoring._score(daily.pk, [slowest.pk]), [daily.date])
    player_data.delete(fastest.player)
    scoring.catch_up()
    assert [Game.objects.get(pk=win.pk).points for win in (*wins, slowest)] == [100, 80, 70]


def test_verify_names_wrong_points_tallies_and_standings(daily, clock, monkeypatch):
    monkeypatch.setattr(faults, "_PLAYERS_AT_ONCE", 2)
    first, tied, third, last = (add_win(daily, time_ms) for time_ms in (1, 1, 2, 3))
    held = add_win(daily, 0, bar="held")
    scoring.catch_up()
    assert list(faults_of_sums(clock.now)) == []

    Game.objects.filter(pk=third.pk).update(points=80)
    scoring.restate([third.player_id], [daily.date])
    Tally.objects.update(scored=5)
    Standing.objects.filter(player=first.player, period="2027-W01").update(points=101)
    Standing.objects.filter(player=tied.player, period="2027-01").update(wins=2)
    Standing.objects.filter(player=last.player, period="all").update(player=held.player)
    wrong = ((first, "2027-W01"), (tied, "2027-01"), (last, "all"), (held, "all"))
    assert list(faults_of_sums(clock.now)) == [
        "Daily 2027-01-06: its tally of scored wins is 5, but it has 4.",
        f"{third}: it has 80 points, but rank 3 gives 70.",
        *(
            f"Player {win.player_id}: their standing for {period} is not the sum of their points."
            for win, period in wrong
        ),
    ]


def test_a_week_counts_its_best_five_days_and_a_month_all(ann):
    ann.start_practice(difficulty="any")
    for offset in range(-2, 5):
        add_win(day(offset), 2000, ann.player)
    add_win(day(), 1000)
    week, month = (ann.get(f"{STANDINGS}/{period}").json() for period in ("week", "2027-01"))
    assert (week["period"], week["total"], week["me"]["points"]) == ("2027-W01", 2, 500)
    assert (month["me"]["rank"], month["me"]["points"], month["me"]["wins"]) == (1, 680, 7)


@pytest.mark.parametrize("period", ["year", "2027-W54", "2027-13", "0000-01", "9999-12"])
def test_a_wrong_period_is_refused(ann, period):
    assert ann.get(f"{STANDINGS}/{period}").json()["code"] == "bad_period"


def test_of_two_attempts_at_one_daily_the_first_begun_stays_ranked(daily):
    guest, member = new_guest(), new_guest()
    late = daily.opens_at + dt.timedelta(hours=1)
    first, _ = add_win(daily, 9000, guest), add_win(daily, 1000, member, started_at=late)
    scoring.catch_up()
    player_data.merge(guest, member)
    assert [(e.game, e.name) for e in ranks.board(daily).entries] == [
        (first.public_id, member.name)
    ]
    assert member.games.count() == 2
    scoring.catch_up()
    assert Standing.objects.get(period="all").wins == 1


def test_names_stay_text_in_a_spreadsheet(ann, daily):
    names = ["=1+1", "Zoë, the 2nd", "007", "@home"]
    for place, name in enumerate(names):
        add_win(daily, place, Player.objects.create(name=name))
    for path in ("/api/v1/leaderboards/daily/2027-01-06/csv", f"{STANDINGS}/all/csv"):
        rows = list(csv.DictReader(ann.get(path).getvalue().decode("utf-8-sig").splitlines()))
        assert [row["name"] for row in rows] == ["'=1+1", "Zoë, the 2nd", "'007", "'@home"]
        assert [row["rank"] for row in rows] == list("1234")


def test_the_calendar_has_the_days_that_have_opened(ann):
    ann.start_practice(difficulty="any")
    add_win(day(-1), 7000, ann.player)
    day(0), day(1)
    days = ann.get("/api/v1/calendar/2027-01").json()
    assert [(each["date"], each["winners"], each["best_ms"], each["mine"]) for each in days] == [
        ("2027-01-05", 1, 7000, "won"),
        ("2027-01-06", 0, None, None),
    ]
    assert ann.post("/api/v1/daily/2027-01-05/practice").status_code == 200
    assert ann.post("/api/v1/daily/2027-01-06/practice").json()["code"] == "spoiler"
    assert ann.post("/api/v1/daily/2027-01-07/practice").status_code == 404


def test_spreadsheets_are_limited(ann, daily, monkeypatch):
    monkeypatch.setitem(limits.RATES, "spreadsheet", "2/hour")
    paths = ["/api/v1/leaderboards/daily/2027-01-06/csv", *[f"{STANDINGS}/all/csv"] * 2]
    assert [ann.get(path).status_code for path in paths] == [200, 200, 429]


def test_withdrawing_takes_as_few_statements_for_a_veteran_as_for_a_newcomer(db, clock):
    veteran, newcomer, rival = (new_guest() for _ in range(3))
    for offset in range(40):
        add_win(daily := day(offset), 1000, veteran), add_win(daily, 2000, rival)
    add_win(daily, 3000, newcomer)
    scoring.catch_up()
    counts = []
    for player in (newcomer, veteran):
        with CaptureQueriesContext(connection) as statements:
            scoring.withdraw(player.games.all())
        player.games.update(bar="banned")
        counts.append(len(statements))
        assert not Standing.objects.filter(player=player).exists()
    assert counts[0] == counts[1]
    scoring.freshen()
    assert 80 * 40 < Standing.objects.get(period="all").points < 100 * 40
    scoring.catch_up()
    assert set(Standing.objects.values_list("period", "player", "points", "wins")) == from_scratch()


def test_a_spreadsheet_has_every_row(ann, daily):
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100001)"
            " INSERT INTO leaderboards_standing (period, player_id, points, wins)"
            " SELECT CAST(i AS TEXT), %s, 1, 1 FROM n",
            [new_guest().pk],
        )
    rows = Standing.objects.values_list("player__name", "points")
    sheet = ranked_csv(RequestFactory().get("/"), "all", ["name", "points"], rows)
    assert b"".join(sheet.streaming_content).count(b"\n") == 1 + 100_001
