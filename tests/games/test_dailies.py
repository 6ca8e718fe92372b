import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.guests import new_guest
from games.actions import dailies
from games.engine import deal_of
from games.kinds import Kind
from games.models import DailyDeal, Game, Move
from tests.support.cases import WIN
from tests.support.visitors import store_moves


def utc(text):
    return dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC)


def test_a_daily_is_the_deal_of_128_random_bits(db, settings):
    settings.DAILY_RULES = "open"
    first, second = dailies.today(utc("2027-01-06T12:00")), dailies.today(utc("2027-01-07T12:00"))
    assert first.rules == "open"
    assert len(bytes.fromhex(first.seed)) == 16
    assert first.deal == deal_of(first.seed) != second.deal


def test_an_attempt_belongs_to_the_day_it_began(ann, daily, clock):
    clock.now = utc("2027-01-06T23:59:59")
    late = ann.start_daily()
    clock.now = utc("2027-01-07T00:00")
    assert ann.get("/api/v1/daily").json()["game"] is None
    assert ann.player.games.get(daily=daily).public_id in ann.get("/").text
    store_moves(late, WIN)
    assert ann.start_daily() != late
    assert ann.get("/api/v1/leaderboards/daily/2027-01-06").json()["me"]["game"] == late
    assert ann.get("/api/v1/leaderboards/daily/2027-01-07").json()["total"] == 0


def test_an_attempt_expires_an_hour_after_its_day(ann, daily):
    game = Game.objects.get(public_id=ann.start_daily())
    assert game.status_at(utc("2027-01-07T00:59:59")) == "playing"
    assert game.status_at(utc("2027-01-07T01:00")) == "expired"


@pytest.mark.parametrize(
    ("zone", "moment", "opens", "closes"),
    [
        ("Europe/Berlin", "2027-03-28T12:00", "2027-03-27T23:00", "2027-03-28T22:00"),
        ("Europe/Berlin", "2027-10-31T12:00", "2027-10-30T22:00", "2027-10-31T23:00"),
        # Havana skips its midnight in spring, and has two in autumn.
        ("America/Havana", "2027-03-14T12:00", "2027-03-14T05:00", "2027-03-15T04:00"),
        ("America/Havana", "2027-11-07T04:30", "2027-11-07T04:00", "2027-11-08T05:00"),
    ],
)
def test_days_follow_daylight_saving(db, settings, zone, moment, opens, closes):
    settings.TIME_ZONE = zone
    daily = dailies.today(utc(moment))
    assert (daily.opens_at, daily.closes_at) == (utc(opens), utc(closes))
    assert daily.contested_until - utc(closes) == dt.timedelta(hours=1)
    assert dailies.today(utc(closes)).date == daily.date + dt.timedelta(days=1)


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
def test_a_change_of_zone_neither_reopens_nor_overlaps_a_day(db, settings, zone):
    old = dailies.today(utc("2027-01-06T12:00"))
    settings.TIME_ZONE = zone
    assert dailies.today(utc("2027-01-06T23:00")) == old
    new = dailies.today(utc("2027-01-07T00:01"))
    assert (new.date, new.opens_at) == (dt.date(2027, 1, 7), old.closes_at)


def test_simultaneous_starts_make_one_deal_and_one_attempt(transactional_db, clock):
    guest, together = new_guest(), threading.Barrier(6)

    def start(_):
        together.wait()
        try:
            return dailies.start_attempt(guest, utc("2027-01-06T00:00")).public_id
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(start, range(6)))) == 1
    assert (DailyDeal.objects.count(), Game.objects.count()) == (1, 1)


def test_starting_again_neither_restarts_the_clock_nor_grants_a_second_attempt(ann, daily, clock):
    game_id, began = ann.start_daily(), clock.now
    store_moves(game_id, ["resign"])
    clock.advance(minutes=5)
    assert ann.start_daily() == game_id
    assert Game.objects.get().started_at == began


@pytest.mark.parametrize(
    "change",
    [
        lambda game: Game.objects.create(
            player=game.player,
            daily=game.daily,
            kind=Kind.ATTEMPT,
            started_at=game.started_at,
            expires_at=game.expires_at,
        ),
        lambda game: Game.objects.update(daily=None),
        lambda game: Game.objects.update(head_start=3),
        lambda game: Game.objects.update(outcome="won"),
        lambda game: Move.objects.create(game=game, seq=1, move="undo", elapsed_ms=0),
        lambda game: Move.objects.update(move="undo"),
    ],
    ids=["second attempt", "no daily", "head start", "no time", "same seq", "rewritten log"],
)
def test_the_database_refuses_what_the_rules_do(ann, daily, change):
    store_moves(ann.start_daily(), WIN[:1])
    with pytest.raises(IntegrityError), transaction.atomic():
        change(Game.objects.get())


def test_a_new_site_has_past_deals_to_play(daily, ann, clock):
    past = dailies.deal_past(clock.now, days=2)
    assert [each.closes_at for each in past] == [daily.opens_at, past[0].opens_at]
    assert dailies.deal_past(clock.now, days=2) == past
    assert len(ann.get("/api/v1/calendar/month").json()) == 3
    assert ann.post(f"/api/v1/daily/{past[1].date}/practice").status_code == 200


def test_practising_a_day_again_goes_on_with_its_unfinished_game(daily, ann, bob, clock):
    clock.advance(days=2)
    address = f"/daily/{daily.date}/practice"
    game = ann.post(f"/api/v1{address}").json()["id"]
    assert ann.post(f"/api/v1{address}").json()["id"] == game
    assert ann.post(address)["Location"] == f"/games/{game}"
    assert bob.post(f"/api/v1{address}").json()["id"] != game
    store_moves(game, ["resign"])
    assert ann.post(f"/api/v1{address}").json()["id"] != game
