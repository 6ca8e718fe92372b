"""A table that is called final stays as it is."""

import pytest

from config.upkeep.verification import faults_of_sums
from tests.accounts.members import log_in, refusal, send, sign_up
from tests.friends.events.test_events import (  # noqa: F401
    event,
    host,
    page_of,
    play,
    running,
    stand,
    table,
)
from tests.support.cases import WIN
from tests.support.visitors import Visitor

# ruff: noqa: F811

pytestmark = pytest.mark.usefixtures("known_deal")


@pytest.mark.parametrize("how", ["deleted", "deleted in mid-round", "merged"])
def test_the_winner_keeps_first_place_after_leaving(running, host, ann, bob, clock, how):
    play(ann, running, WIN)
    host.post(f"{running}/cancel")
    if how == "deleted in mid-round":
        assert send(ann, "delete").status_code == 200
    play(bob, running, WIN, 200)
    if how == "deleted":
        assert send(ann, "delete").status_code == 200
    if how == "merged":
        sign_up(bob, "Bob")
        assert log_in(ann, "Bob").status_code == 200
    assert table(host, running) == [(1, "(deleted player)", 2), (2, "Bob", 1)]
    sheet = host.get(f"{page_of(running)}/table.csv").getvalue().decode()
    assert ("\n2,Bob,1," in sheet, "Ann" in sheet + host.get(running).text) == (True, False)
    assert list(faults_of_sums(clock.now)) == []


def test_a_cancelled_event_is_not_final_until_its_round_ends(running, host, ann, bob, clock):
    play(ann, running, WIN, 200)
    for _ in range(2):
        state = host.post(f"{running}/cancel").json()
        assert (state["phase"], state["cancelled"], state["code"]) == ("running", True, None)
    assert refusal(Visitor().post(f"{running}/join")) == (409, "event_over")
    assert [each["over"] for each in host.get("/api/v1/events").json()] == [False]
    play(bob, running, WIN)
    clock.advance(minutes=2)
    assert stand(host, running) == ("finished", 1)
    assert table(host, running) == [(1, "Bob", 2), (2, "Ann", 1)]
    assert host.get(running).json()["cancelled"]
