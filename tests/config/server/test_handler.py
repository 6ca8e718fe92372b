"""The threads that run Django, and the lanes that keep slow work off them."""

import asyncio
import threading
from io import BytesIO

import pytest
from channels.testing import HttpCommunicator
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import FileResponse, HttpResponse
from django.urls import path

from accounts.passwords import Hasher
from config.server import handler
from core import lanes

pytestmark = pytest.mark.urls(__name__)
HEADERS = [(b"host", b"testserver")]


class Gate:
    def __init__(self):
        self.entered, self.opened = threading.Semaphore(0), threading.Event()
        self.lane = lanes.Lane(1)

    def wait(self):
        self.entered.release()
        assert self.opened.wait(30)
        return HttpResponse("late")


def in_lane(request):
    with gate.lane.turn():
        return gate.wait()


gate = None
urlpatterns = [
    path("api/quick", lambda request: HttpResponse("quick")),
    path("api/stuck", lambda request: gate.wait()),
    path("api/slow", in_lane),
    path("api/file", lambda request: FileResponse(BytesIO(b"x" * 20_000))),
]


@pytest.fixture
def get(monkeypatch, transactional_db):
    """On a handler with one thread, and a lane with room for one to wait."""
    monkeypatch.setattr(handler, "AT_ONCE", 1)
    monkeypatch.setattr(lanes, "MAX_WAITING", 1)
    monkeypatch.setitem(globals(), "gate", Gate())
    application = handler.Handler()

    def get(name):
        line = HttpCommunicator(application, "GET", f"/api/{name}", headers=HEADERS)
        return asyncio.create_task(line.get_response(30))

    yield get
    gate.opened.set()


async def test_a_request_that_finds_no_turn_is_told_so_and_the_next_gets_in(get, monkeypatch):
    first = get("stuck")
    await asyncio.to_thread(gate.entered.acquire)
    with monkeypatch.context() as patch:
        patch.setattr(handler, "PATIENCE_S", 0.01)
        refused = await get("quick")
    assert (refused["status"], b'"busy"' in refused["body"]) == (503, True)
    gate.opened.set()
    assert [(await each)["body"] for each in (first, get("quick"))] == [b"late", b"quick"]


async def test_a_full_lane_refuses_its_own_kind_and_holds_up_no_other(get):
    slow = [get("slow") for _ in range(3)]
    (refused,), waiting = await asyncio.wait(slow, return_when=asyncio.FIRST_COMPLETED)
    assert refused.result()["status"] == 503
    assert (await get("quick"))["body"] == b"quick"
    gate.opened.set()
    assert [(await each)["body"] for each in waiting] == [b"late"] * 2


@pytest.mark.filterwarnings("error")
async def test_a_file_is_sent_without_being_gathered_first(transactional_db):
    line = HttpCommunicator(handler.Handler(), "GET", "/api/file", headers=HEADERS)
    await line.send_input({"type": "http.request"})
    assert (await line.receive_output(30))["status"] == 200
    pieces = []
    while (piece := await line.receive_output(30)).get("more_body"):
        pieces.append(piece["body"])
    assert (len(pieces) > 1, b"".join(pieces)) == (True, b"x" * 20_000)


def test_passwords_are_hashed_in_their_lane_and_as_before(db, monkeypatch):
    stored = Argon2PasswordHasher().encode("three blind mice", "some salt")
    assert Hasher().verify("three blind mice", stored)
    assert not Hasher().must_update(Hasher().encode("three blind mice", Hasher().salt()))
    monkeypatch.setattr(lanes, "PATIENCE_S", 0)
    monkeypatch.setattr(lanes, "PASSWORDS", lanes.Lane(0))
    for use in (Hasher().verify, Hasher().encode):
        with pytest.raises(lanes.Busy):
            use("three blind mice", stored)
