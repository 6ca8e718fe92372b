import datetime as dt

import icalendar
import pytest

from friends.events import schedule
from friends.models import Event, League
from games.actions import deals
from games.models import Race
from tests.accounts.members import refusal, submit
from tests.friends.events.test_events import event, host, make, page_of  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("known_deal")

FORM = {"name": "Night", "rules": "classic", "rounds": 2, "minutes": 10, "difficulty": "winnable"}


def entry(visitor, path):
    text = visitor.get(f"{page_of(path)}/calendar.ics").content
    return icalendar.Calendar.from_ical(text).walk("VEVENT")[0]


def test_an_edit_changes_only_what_it_names_and_calendars_take_it(event, host):
    before, first = host.get(event).json(), entry(host, event)
    changes = {"name": "Late night", "minutes": 7, "starts_at": "2027-06-01T19:00:00Z"}
    for _ in range(2):
        after = host.post(f"{event}/edit", changes).json()
        assert after == before | changes | {"revision": 1, "next_at": changes["starts_at"]}
    edited = entry(host, event)
    for _ in range(2):
        host.post(f"{event}/cancel")
    assert [each["sequence"] for each in (first, edited, entry(host, event))] == [0, 1, 2]
    assert (edited["uid"], edited["summary"]) == (first["uid"], "Late night")
    assert refusal(host.post(f"{event}/edit", {"rounds": 1})) == (409, "event_over")


@pytest.mark.parametrize(
    "body",
    [{"name": ""}, {"rounds": None}, {"weekly": True}, {"starts_at": "2020-01-01T00:00:00Z"}],
)
def test_a_bad_edit_changes_nothing(event, host, body):
    assert host.post(f"{event}/edit", {"minutes": 3} | body).status_code == 422
    assert host.get(event).json()["minutes"] == 10


def test_an_event_moves_into_and_out_of_its_organisers_leagues(event, host, ann):
    own, other = (v.post("/api/v1/leagues", {"name": "Mice"}).json()["id"] for v in (host, ann))
    assert refusal(host.post(f"{event}/edit", {"league": other})) == (403, "not_owner")
    assert host.post(f"{event}/edit", {"league": own, "weekly": True}).json()["weekly"]
    host.post(f"{event}/edit", {"starts_at": "2027-06-01T19:00:00Z", "time_zone": "Europe/Oslo"})
    assert Event.objects.values_list("league__public_id", "weekly_at").get() == (own, dt.time(21))
    assert host.post(f"{event}/edit", {"league": None, "weekly": False}).json()["organiser"]
    assert Event.objects.get().league is None


def test_a_start_that_overlaps_an_edit_deals_on_the_new_terms(event, host, monkeypatch):
    def deal(rules, difficulty, _):
        if difficulty == "winnable":
            host.post(f"{event}/edit", {"difficulty": "hard", "minutes": 3})
        return difficulty

    monkeypatch.setattr(deals, "random_seed", deal)
    assert host.post(f"{event}/start").json()["phase"] == "countdown"
    assert Race.objects.values_list("seed", "minutes").get() == ("hard", 3)


def test_an_edit_that_overlaps_a_start_is_refused(event, host, clock):
    read_earlier = Event.objects.get()
    schedule.deal_next(clock.now)
    host.post(f"{event}/edit", {"difficulty": "hard"})
    assert Event.objects.get().next_seed == ""
    schedule.deal_ahead(read_earlier)
    assert Event.objects.get().next_seed == ""
    host.post(f"{event}/start")
    assert refusal(host.post(f"{event}/edit", {"rounds": 1})) == (409, "event_started")
    assert host.get(f"{page_of(event)}/edit").status_code == 409


def test_the_form_keeps_what_it_could_not_have_made(host, ann, clock):
    clock.advance(seconds=7)
    path = make(host, minutes=7, difficulty="any", time_zone="Asia/Tokyo")
    before, form = host.get(path).json(), f"{page_of(path)}/edit"
    start = f"{Event.objects.get().local_start:%Y-%m-%dT%H:%M}"
    clock.advance(minutes=30)
    assert ann.get(form).status_code == 403
    for shown in (f'value="{start}"', 'value="7" selected', 'value="any" selected', "Asia/Tokyo"):
        assert shown in host.get(form).text
    same = FORM | {"minutes": 7, "difficulty": "any", "time_zone": "Asia/Tokyo", "starts_at": start}
    assert submit(host, form, **same | {"starts_at": "2020-01-01T10:00"}).status_code == 400
    assert submit(host, form, **same).url == page_of(path)
    after = host.get(path).json()
    assert (after["name"], after["starts_at"]) == ("Night", before["starts_at"])


def test_a_member_is_told_before_the_form_that_only_the_owner_holds_events(host, ann):
    league = host.post("/api/v1/leagues", {"name": "Mice"}).json()["id"]
    ann.post(f"/api/v1/invitations/{League.objects.get().invitation}")
    page = ann.get(f"/leagues/{league}/events/new")
    assert (page.status_code, "Hold an event of your own" in page.text) == (403, True)


def test_files_are_named_by_the_organisers_date(host):
    path = make(host, starts_at="2027-06-01T19:00:00-07:00", time_zone="America/Vancouver")
    for name in ("calendar.ics", "table.csv"):
        assert "2027-06-01" in host.get(f"{page_of(path)}/{name}")["Content-Disposition"]


def test_an_unknown_zone_gives_way_to_the_sites(host, settings):
    settings.TIME_ZONE = "Europe/Oslo"
    make(host, time_zone="Etc/Unknown")
    form = FORM | {"starts_at": "2027-06-01T19:00", "your_name": "Hostess"}
    assert submit(host, "/events/new", **form, time_zone="Etc/Unknown").status_code == 302
    assert set(Event.objects.values_list("time_zone", flat=True)) == {"Europe/Oslo"}
    asked = submit(host, "/events/new", **form, time_zone="Mars/Olympus")
    assert (asked.status_code, 'value="Europe/Oslo"' in asked.text) == (400, True)
