"""Input costs no more than its size. Work is counted here, and timed in benchmarks/inputs.py."""

import http.client
import json
import sys
import unicodedata
from contextlib import closing, suppress
from io import BytesIO
from urllib.parse import unquote

import pytest
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from accounts.names import MAX_TYPED_LENGTH
from tests.security import hostile
from tests.security.hostile import FORM, Probe, marks
from tests.security.routes import all_routes, queries_read
from tests.security.walk import Walk
from tests.support.cases import SEED, WIN
from tests.support.processes import Site
from tests.support.remote import Remote
from tests.support.visitors import Visitor

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory needs Linux.")


@on_linux
def test_every_route_and_field_refuses_hostile_values_under_a_memory_cap():
    with Site(RATE_LIMITS="off") as site:
        walk = Walk(site.deal_today())
        site.start()
        # Room for the stacks of threads yet to start, and for one password's hash.
        walk.cap_memory(spare_mb=400)
        faults, labels = [], ""
        for probe in walk.probes():
            status, text = walk.send(probe)
            is_named = status >= 400 and any(name.lower() in text.lower() for name in probe.names)
            if status >= 500 or (probe.names and not is_named):
                faults.append((probe.label, status, text[:200]))
            labels += probe.label + "\n"
        assert not faults, "\n".join(map(str, faults))
        for place in ("/api/v1/games deal", "form /leagues/ name", "form /admin/case/ note"):
            assert f"{place}: repeated" in labels
        assert "/report ?player: combining" in labels

        # Nothing above has ended the login, which would have shut the later routes.
        assert json.loads(walk.send(Probe("", "/api/v1/me"))[1])["player"]["name"] == "Ann"
        player = Remote(site)
        game = player.start_practice(seed=SEED)
        with player.socket(f"/ws/games/{game}", {"X-Other": "a" * 15_000}) as socket:
            for frame in ("[" * 4000, "[" + "0," * 2000 + "0]", json.dumps(marks(300))):
                socket.send(frame)
                assert socket.receive("error")["code"] == "bad_message"
        assert player.play(game, WIN[:1])
        assert "MemoryError" not in site.output

        line = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)
        line.putrequest("POST", "/api/v1/games")
        line.putheader("Transfer-Encoding", "chunked")
        line.endheaders(b"1\r\nx\r\n" * 4097 + b"0\r\n\r\n")
        with line.sock.dup() as kept_open, line.getresponse() as answer:
            assert (answer.status, b"chunks" in answer.read()) == (413, True)
            with suppress(ConnectionResetError):
                assert kept_open.recv(1) == b""


@pytest.fixture
def probes(values, ann):
    def page_at(path, is_stranger):
        return (Visitor() if is_stranger else ann).get(path).getvalue().decode(errors="replace")

    return hostile.everywhere(all_routes(), [], values, queries_read(ann, values), page_at)


@pytest.fixture
def send(ann):
    """Past Django's test client, which keeps all that it sends and all that is rendered."""
    ann.get("/api/v1/me")
    handler = BaseHandler()
    handler.load_middleware()

    def status_of(probe):
        path, _, query = probe.path.partition("?")
        headers = {
            "host": "testserver",
            "cookie": ann.cookies,
            "x-csrftoken": ann.client.cookies["csrftoken"].value,
            "content-type": probe.kind or "",
            "content-length": str(len(probe.body or "")),
        }
        scope = {
            "method": "POST" if probe.kind else "GET",
            "path": unquote(path),
            "query_string": query,
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }
        request = ASGIRequest(scope, BytesIO(probe.body or b""))
        with closing(request):
            return handler.get_response(request).status_code

    return status_of


def test_no_long_text_is_normalised(probes, send, monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text[:MAX_TYPED_LENGTH])

    monkeypatch.setattr(unicodedata, "normalize", measured)
    for probe in probes:
        if "combining" in probe.label:
            send(probe)
            assert max(lengths, default=0) <= MAX_TYPED_LENGTH, probe.label
    assert lengths


def test_the_longest_record_fits_a_form_however_it_is_escaped(send):
    record = f"Seed: {SEED}\n#".encode().ljust(64 * 1024, b"#")
    body = "record=" + "".join(f"%{byte:02X}" for byte in record)
    assert send(Probe("", "/play", FORM, body.encode())) == 302
