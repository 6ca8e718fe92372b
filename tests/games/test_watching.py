import pytest

from accounts.models import Player
from games import watching
from tests.support.cases import SEED, WIN
from tests.support.visitors import Visitor, store_moves

pytestmark = pytest.mark.usefixtures("known_deal")


def listed(visitor, part, field):
    return [each[field] for each in visitor.get("/api/v1/live").json()[part]]


def hide(visitor):
    Player.objects.filter(pk=visitor.player.pk).update(is_watchable=False)


def start_race(host, guest):
    race = host.post("/api/v1/races", {"closed_tables": False}).json()["id"]
    guest.post(f"/api/v1/races/{race}/join")
    host.post(f"/api/v1/races/{race}/start")
    return race


def test_attempts_are_listed_for_those_who_may_watch_them(daily, ann, bob, clock):
    playing, shy = bob.start_daily(), Visitor()
    shy.start_daily()
    hide(shy)
    bob.start_practice(seed=SEED)
    for outsider in (ann, bob):
        assert outsider.get("/api/v1/live").json() == {"attempts": [], "locked": True, "races": []}
        assert playing not in outsider.get("/live/shows").text
    ann.win_daily()
    assert listed(ann, "attempts", "game") == [playing]
    clock.advance(minutes=11)
    assert listed(ann, "attempts", "game") == []
    store_moves(playing, WIN[:1], ms_per_move=11 * 60_000)
    assert listed(ann, "attempts", "game") == [playing]
    store_moves(playing, ["resign"])
    assert listed(ann, "attempts", "game") == []


def test_races_are_listed_while_they_run_and_have_a_table_to_watch(ann, bob, clock):
    race, outsider = start_race(ann, bob), Visitor()
    assert listed(outsider, "races", "id") == []
    clock.advance(seconds=5)
    assert listed(outsider, "races", "id") == [race]
    assert listed(ann, "races", "id") == []
    store_moves(ann.player.games.get().public_id, WIN)
    hide(ann)
    assert listed(ann, "races", "names") == [[bob.player.name]]
    hide(bob)
    assert listed(outsider, "races", "id") == []
    Player.objects.update(is_watchable=True)
    clock.advance(minutes=15)
    assert listed(outsider, "races", "id") == []


@pytest.mark.parametrize("crowd", [1, 4])
def test_the_list_is_bounded_and_its_queries_do_not_grow(
    daily, ann, clock, crowd, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(watching, "MAX_ATTEMPTS", 3)
    monkeypatch.setattr(watching, "MAX_RACES", 3)
    ann.win_daily()
    for _ in range(crowd):
        player = Visitor()
        store_moves(player.start_daily(), WIN[:2])
        start_race(player, Visitor())
    clock.advance(seconds=5)
    viewer = ann.player
    with django_assert_num_queries(6):
        live = watching.live_now(viewer, clock.now)
    assert len(live.attempts) == len(live.races) == min(crowd, 3)
