import asyncio

import pytest

from accounts import exports, player_data
from accounts.models import Player
from friends.leagues import actions
from friends.models import League, Membership
from games.live import feeds
from games.live.hub import BOARDS, Hub
from games.live.runtime import singleton
from tests.accounts.members import submit
from tests.support.results import add_win, day
from tests.support.sockets import call
from tests.support.visitors import Visitor

DAILY = "daily/2027-01-06"
OWNERS = ["delete", "invitation/renew", "invitation/revoke", "members/{member}/remove"]
OWNERS += ["key/renew", "key/revoke"]


def start(visitor, name="The Barn"):
    return visitor.post("/api/v1/leagues", {"name": name})


def join(visitor, league):
    return visitor.post(f"/api/v1/invitations/{league['invitation']}")


def act(visitor, league, action, body=""):
    return visitor.post(f"/api/v1/leagues/{league['id']}/{action}", body)


@pytest.fixture
def league(ann, bob, daily):
    """Ann's, with Bob in it."""
    started = start(ann).json()
    return started | {"member": join(bob, started).json()["members"][1]["id"]}


def test_a_link_joins_only_by_post_and_only_until_it_is_revoked(ann, bob, league):
    stranger = Visitor()
    links = [f"{root}/invitations/{league['invitation']}" for root in ("", "/api/v1")]
    assert all("The Barn" in stranger.get(link).text for link in links)
    assert not any(league["id"] in stranger.get(link).text for link in links)
    assert join(bob, league).json()["size"] == 2
    assert league["invitation"] not in bob.get(f"/leagues/{league['id']}/members").text
    assert bob.get(f"/api/v1/leagues/{league['id']}").json()["invitation"] is None

    assert act(ann, league, "invitation/revoke").json()["invitation"] is None
    renewed = act(ann, league, "invitation/renew").json()
    for link in links:
        assert (stranger.get(link).status_code, stranger.post(link).status_code) == (404, 404)
    assert Player.objects.count() == 2
    assert join(stranger, renewed).json()["size"] == 3


def test_outsiders_cannot_tell_a_league_from_none(league):
    rival = Visitor()
    start(rival)
    gets = ["/leagues/{id}" + end for end in ("", "/members", f"/{DAILY}", "/daily/x")]
    gets += ["/api/v1/leagues/{id}" + end for end in ("", f"/{DAILY}", "/weeks/week", "/weeks/x")]
    ends = (f"/{DAILY}/csv", f"/{DAILY}/attendance", "/weeks/week/csv")
    gets += ["/api/v1/leagues/{id}" + end for end in ends]
    posts = [
        f"{root}/leagues/{{id}}/{end}" for root in ("", "/api/v1") for end in [*OWNERS, "leave"]
    ]
    posts += ["/leagues/{id}/members", "/api/v1/leagues/{id}/rename"]
    for outsider in (Visitor(), rival):
        for path in gets + posts:
            real, none = (
                outsider.get(url) if path in gets else outsider.post(url, {"name": "Mine"})
                for url in (path.format(**league), path.format(**league | {"id": "%00"}))
            )
            # The way back after logging in is the address that was asked for.
            echoed = real.text.replace(league["id"], "%2500")
            assert (real.status_code, echoed) == (404, none.text), path
    assert [each["size"] for each in rival.get("/api/v1/leagues").json()] == [1]
    assert Visitor().get("/api/v1/leagues").json() == []


def test_only_the_owner_manages(ann, bob, league):
    paths = [f"{root}/leagues/{{id}}/{end}" for root in ("", "/api/v1") for end in OWNERS]
    for path in [*paths, "/leagues/{id}/members", "/api/v1/leagues/{id}/rename"]:
        assert bob.post(path.format(**league), {"name": "Mine"}).status_code == 403, path
    assert act(ann, league, "rename", {"name": " <b>Loft  "}).json()["name"] == "<b>Loft"
    assert "<b>Loft" not in bob.get(f"/leagues/{league['id']}").text
    assert act(ann, league, f"members/{league['members'][0]['id']}/remove").status_code == 409
    other = start(bob).json()
    assert act(ann, league, f"members/{other['members'][0]['id']}/remove").status_code == 404
    assert act(ann, league, "delete").json() == []
    assert [each["id"] for each in bob.get("/api/v1/leagues").json()] == [other["id"]]


@pytest.mark.parametrize("name", ["", "   ", "x" * 41, "a\0", "a\u202eb", "a\ud800", "…"])
def test_a_bad_name_makes_neither_league_nor_guest(ann, name):
    assert start(ann, name).status_code == 422
    assert not Player.objects.exists()


def test_limits_are_named(ann, bob, league, monkeypatch):
    monkeypatch.setattr(actions, "MAX_MEMBERS", 2)
    monkeypatch.setattr(actions, "MAX_LEAGUES", 1)
    third = Visitor()
    assert join(third, league).json()["code"] == "league_full"
    assert start(ann).json()["code"] == "too_many_leagues"
    assert join(bob, start(third).json()).json()["code"] == "too_many_leagues"


def test_the_week_counts_the_best_five_placings_within_the_league(ann, bob, league, clock):
    for offset in range(-3, 4):
        add_win(day(offset), 1000)
        add_win(day(offset), 3000, ann.player)
    add_win(day(), 2000, bob.player)
    add_win(day(1), 3000, bob.player)
    add_win(day(2), 10, bob.player, bar="held")
    clock.advance(days=3)
    api = f"/api/v1/leagues/{league['id']}"
    rows = bob.get(f"{api}/weeks/week").json()["entries"]
    assert [(row["rank"], row["points"], row["days"]) for row in rows] == [
        (1, 500, [100, 100, 80, 100, 100, 100, 0]),
        (2, 200, [0, 0, 100, 100, 0, 0, 0]),
    ]
    board = bob.get(f"{api}/{DAILY}").json()
    assert (board["total"], board["me"]["rank"]) == (2, 1)
    assert bob.get(f"{api}/weeks/month").json()["code"] == "bad_period"


def test_ownership_passes_on_until_nobody_is_left(ann, bob, league):
    third = Visitor()
    join(third, league)
    act(ann, league, "leave")
    assert League.objects.get().owner == bob.player
    player_data.delete(bob.player)
    assert League.objects.get().owner == third.player
    act(third, league, "leave")
    assert not League.objects.exists()


def test_a_merge_keeps_every_league_once_and_an_export_lists_them(ann, bob, league):
    start(ann, "The Loft")
    player_data.merge(ann.player, bob.player)
    files = dict(exports.files_of(bob.player))
    exported = [(each["name"], each["owned"]) for each in files["leagues.json"]]
    assert exported == [("The Barn", True), ("The Loft", True)]
    assert Membership.objects.count() == 2


@pytest.mark.parametrize(
    ("path", "queries"),
    [
        ("/leagues/", 6),
        ("/leagues/{id}", 21),
        ("/leagues/{id}/members", 4),
        ("/invitations/{invitation}", 5),
    ],
)
def test_pages_make_a_fixed_number_of_queries(
    ann, league, daily, path, queries, django_assert_num_queries
):
    url = path.format(**league)
    ann.get(url)
    for _ in range(2):
        newcomer = Visitor()
        join(newcomer, league)
        add_win(daily, 1000, newcomer.player)
        with django_assert_num_queries(queries):
            assert ann.get(url).status_code == 200


async def test_an_outsiders_socket_is_refused_as_if_there_were_no_league(dial, league):
    rival = Visitor()
    await call(start, rival)
    lines = [
        await dial(f"/ws/leagues/{league_id}/{DAILY}", visitor)
        for league_id in (league["id"], "none")
        for visitor in (None, rival)
    ]
    for line in lines:
        assert (line.first, await line.close_code()) == (lines[-1].first, 4404)


async def test_a_removed_member_gets_no_further_update(dial, ann, bob, league, daily, monkeypatch):
    interval = asyncio.Semaphore(0)
    monkeypatch.setattr(feeds, "_rest", lambda _: interval.acquire())
    path = f"/ws/leagues/{league['id']}/{DAILY}"
    kept, removed = await dial(path, ann), await dial(path, bob)
    # Behind the actions' back, as when another server's news is lost.
    await call(Membership.objects.filter(public_id=league["member"]).delete)
    await call(lambda: add_win(daily, 1000, ann.player))
    singleton(Hub).publish(BOARDS, daily.pk)
    interval.release()
    assert (await kept.hear())["total"] == 1
    assert await removed.close_code() == 4404

    await call(act, ann, league, "delete")
    interval.release()
    assert await kept.close_code() == 4404


def test_removing_a_member_replaces_the_link_and_the_key(ann, bob, league):
    key = act(ann, league, "key/renew").json()["key"]
    page = submit(ann, f"/leagues/{league['id']}/members/{league['member']}/remove")
    told = ann.get(page.url).text
    assert ("link has been replaced" in told, "feed has a new address" in told) == (True, True)
    assert join(bob, league).status_code == bob.get(f"/api/v1/league-keys/{key}").status_code == 404
    renewed = ann.get(f"/api/v1/leagues/{league['id']}").json()
    assert bob.get(f"/api/v1/league-keys/{renewed['key']}").status_code == 200
    assert join(bob, renewed).json()["key"] is None
