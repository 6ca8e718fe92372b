"""One site on PostgreSQL and Redis. Two ports, unlike `--workers`, fix who reaches which worker."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cases import SEED, WIN
from tests.support.processes import Redis, Site, wait_until
from tests.support.remote import Remote

pytestmark = pytest.mark.database

PASSWORD = "barley in the loft"


@pytest.fixture(scope="module")
def sites(postgres):
    with ExitStack() as servers:
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": servers.enter_context(Redis()).start().url,
            "SECRET_KEY": "the same on both",
        }
        both = [servers.enter_context(Site(**shared)) for _ in range(2)]
        both[0].deal_today()
        for site in both:
            site.launch()
        yield [site.wait() for site in both]
        assert all("Traceback" not in site.output for site in both)


def done(visitor, path, body=None):
    answer = visitor.post(f"/api/v1/{path}", body)
    assert answer.is_success, answer.text
    return answer.json()


def hear(socket, check):
    while not check(message := socket.receive()):
        pass
    return message


def hear_column(socket, name, wanted):
    return hear(socket, lambda state: [racer[name] for racer in state["racers"]] == wanted)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, lambda _: False)
    return closed.value.rcvd.code


def on(site, visitor):
    """The same visitor, in a tab that reaches another server."""
    tab = Remote(site)
    tab.cookies = dict(visitor.cookies)
    return tab


def member(site, name):
    done(visitor := Remote(site), "account/signup", {"name": name, "password": PASSWORD})
    return visitor


def resign(visitor, path):
    game = wait_until(lambda: visitor.get(f"/api/v1/{path}").json()["game"], "the start")
    with visitor.socket(f"/ws/games/{game}?wait=1") as socket:
        socket.receive("state")
        socket.send({"type": "move", "seq": 1, "move": "resign"})
        socket.receive("moved")


def test_a_race_from_pairing_to_the_rematch(sites):
    one, other = sites
    ann, bob = Remote(one), Remote(other)
    race = "races/" + done(ann, "pairing?socket=true")["id"]
    with Remote(other).socket(f"/ws/{race}") as watcher:
        with ann.socket(f"/ws/{race}"):
            hear_column(watcher, "present", [True])
        hear_column(watcher, "present", [False])
        assert "races/" + done(bob, "pairing?socket=true")["id"] != race
        with ann.socket(f"/ws/{race}") as tab:
            tab.receive()
            with on(other, ann).socket(f"/ws/{race}") as second_tab:
                second_tab.receive()
            assert "races/" + done(bob, "pairing")["id"] == race
            resign(bob, race)
            hear_column(tab, "status", ["playing", "resigned"])
            resign(ann, race)
            hear(watcher, lambda state: state["phase"] == "finished")
            again = done(bob, f"{race}/rematch")["id"]
            assert hear(tab, lambda state: state["rematch"])["rematch"] == again


def test_a_round_of_an_event(sites):
    one, other = sites
    ann, bob = Remote(one), Remote(other)
    event = "events/" + done(ann, "events", {"name": "Harvest", "rounds": 1})["id"]
    with ann.socket(f"/ws/{event}") as room, bob.socket(f"/ws/{event}") as phone:
        done(ann, f"{event}/join"), done(bob, f"{event}/join")
        hear(room, lambda state: len(state["table"]) == 2)
        done(ann, f"{event}/start")
        hear(phone, lambda state: state["race"])
        resign(bob, event)
        hear_column(room, "status", ["playing", "resigned"])
        resign(ann, event)
        ends = [hear(each, lambda state: state["phase"] == "finished") for each in (room, phone)]
    assert ends[0]["table"] == ends[1]["table"]


def test_a_guest_logs_in_elsewhere_and_keeps_their_game_and_place(sites):
    one, other = sites
    member(other, "Marian")
    guest = Remote(one)
    game = guest.start_practice(seed=SEED)
    race = "races/" + done(guest, "races")["id"]
    guest.play(game, WIN[:2])
    with (
        guest.socket(f"/ws/games/{game}") as table,
        guest.socket(f"/ws/{race}") as lobby,
        Remote(one).socket(f"/ws/{race}") as watcher,
    ):
        table.receive("state"), lobby.receive()
        done(marian := on(other, guest), "account/login", {"name": "Marian", "password": PASSWORD})
        assert close_code(table) == close_code(lobby) == 4401
        hear_column(watcher, "name", ["Marian"])
        with marian.socket(f"/ws/{race}") as lobby:
            hear_column(lobby, "present", [True])
    assert on(one, marian).play(game, WIN[2:])[-1]["status"] == "won"


def test_a_ban_ends_a_game_and_a_wait_on_the_other_server(sites):
    one, other = sites
    warden, rogue = member(one, "Warden"), member(other, "Rogue")
    one.python("from django.core.management import call_command as run; run('moderator', 'Warden')")
    game = rogue.start_practice(seed=SEED)
    race = done(rogue, "pairing", {"rules": "open"})["id"]
    with rogue.socket(f"/ws/games/{game}") as table, rogue.socket(f"/ws/races/{race}") as lobby:
        table.receive("state"), lobby.receive()
        done(warden, "moderation/decisions", {"action": "ban", "player": "Rogue"})
        assert done(Remote(other), "pairing", {"rules": "open"})["id"] != race
        assert close_code(table) == close_code(lobby) == 4401
    assert rogue.post("/api/v1/games").json()["code"] == "banned"
